//! Calls of prelude functions: choosing a width, expanding inline ones, and compiling the others once.

use std::rc::Rc;

use super::item::{Definition, Item};
use super::library::LIBRARY;
use super::{Local, Scope, Variant, fault};
use crate::ir::{Builder, Function, Value};
use crate::source::Result;
use crate::syntax::{Argument, Expr, ExprKind, FunctionDef, Parameter};

impl Scope<'_> {
    pub(super) fn call(&mut self, callee: &Expr, arguments: &[Argument]) -> Result<Item> {
        if !arguments.iter().all(|argument| matches!(argument, Argument::Positional(_))) {
            return Err(fault("arguments are positional"));
        }
        let callee = self.expression(callee)?;
        let arguments = self.expressions(arguments.iter().map(Argument::value))?;
        match (callee, &arguments[..]) {
            (Item::Type(dtype), &[Item::Value(value)]) => Ok(Item::Value(self.builder.cast(value, dtype))),
            (Item::Type(dtype), [literal]) => literal.typed(self.builder, dtype).map(Item::Value),
            (Item::Builtin(builtin), _) => self.builtin(builtin, &arguments),
            (Item::Function(definition), _) if arguments.len() == definition.syntax.parameters.len() => {
                let variant = self.variant_for(&definition.syntax, &arguments);
                if definition.is_inline() {
                    self.expand(&definition, variant, &arguments).map_err(|error| error.note(place(&definition)))
                } else {
                    self.call_instance(&instance(&definition, variant)?, &arguments)
                }
            }
            _ => Err(fault("this cannot be called with these arguments")),
        }
    }

    /// The width of the first generic argument that has a type, else the caller's.
    fn variant_for(&self, function: &FunctionDef, arguments: &[Item]) -> Variant {
        let wide = function.parameters.iter().zip(arguments).find_map(|(parameter, argument)| match argument {
            &Item::Value(value) if mentions(parameter.annotation.as_ref()?, GENERIC_TYPES) => {
                Some(self.builder.dtype(value).size() == 8)
            }
            _ => None,
        });
        Variant { wide: wide.unwrap_or(self.variant.wide), ..self.variant }
    }

    fn expand(&mut self, definition: &Definition, variant: Variant, arguments: &[Item]) -> Result<Item> {
        let mut scope = Scope { is_inline: true, ..Scope::new(self.builder, &definition.module, variant) };
        for (parameter, argument) in definition.syntax.parameters.iter().zip(arguments) {
            let item = match scope.annotation(parameter)? {
                Item::AnyConstant if !argument.has_value() => argument.clone(),
                annotation => Item::Value(argument.typed(scope.builder, annotation.dtype()?)?),
            };
            scope.locals.insert(parameter.name.clone(), Local::Item(item));
        }
        scope.body(&definition.syntax)
    }

    fn call_instance(&mut self, function: &Rc<Function>, arguments: &[Item]) -> Result<Item> {
        let typed = arguments.iter().zip(&function.parameters);
        let typed = typed.map(|(argument, &parameter)| argument.typed(self.builder, function.dtype(parameter)));
        let arguments = typed.collect::<Result<Vec<_>>>()?;
        Ok(gather(&self.builder.call(function, &arguments)))
    }

    fn annotation(&mut self, parameter: &Parameter) -> Result<Item> {
        self.expression(parameter.annotation.as_ref().ok_or_else(|| fault("a parameter has no annotation"))?)
    }

    fn body(&mut self, function: &FunctionDef) -> Result<Item> {
        self.result = self.expression(function.returns.as_ref().ok_or_else(|| fault("a result has no annotation"))?)?;
        self.block(&function.body)?.ok_or_else(|| fault("a function does not end in `return`"))
    }
}

const GENERIC_TYPES: &[&str] = &["F", "I", "U"];

/// The function as compiled for `variant`.
pub(super) fn instance(definition: &Definition, mut variant: Variant) -> Result<Rc<Function>> {
    let syntax = &definition.syntax;
    let signature = || syntax.parameters.iter().flat_map(|parameter| &parameter.annotation).chain(&syntax.returns);
    let generic = GENERIC_TYPES.iter().find(|name| signature().any(|annotation| mentions(annotation, &[name])));
    if generic.is_none() {
        variant.wide = signature().any(|annotation| mentions(annotation, &["f64"]));
    }
    let key = (Rc::as_ptr(syntax), variant);
    if let Some(function) = LIBRARY.with(|library| library.instances.borrow().get(&key).cloned()) {
        return Ok(function);
    }
    let name = match generic {
        Some(letter) => format!("{}_{}{}", syntax.name.name, letter.to_lowercase(), if variant.wide { 64 } else { 32 }),
        None => syntax.name.name.to_string(),
    };
    let function = Rc::new(compile(definition, &name, variant).map_err(|error| error.note(place(definition)))?);
    LIBRARY.with(|library| library.instances.borrow_mut().insert(key, function.clone()));
    Ok(function)
}

fn compile(definition: &Definition, name: &str, variant: Variant) -> Result<Function> {
    let mut builder = Builder::new(name);
    let mut scope = Scope::new(&mut builder, &definition.module, variant);
    for parameter in &definition.syntax.parameters {
        let dtype = scope.annotation(parameter)?.dtype()?;
        let value = scope.builder.parameter(&parameter.name, dtype);
        scope.locals.insert(parameter.name.clone(), Local::Item(Item::Value(value)));
    }
    scope.body(&definition.syntax)?;
    builder.function.results = scope.result.flattened().iter().map(Item::dtype).collect::<Result<_>>()?;
    Ok(builder.finish())
}

/// A function's results as one item.
pub(super) fn gather(values: &[Value]) -> Item {
    if let [value] = values { Item::Value(*value) } else { Item::tuple(values.iter().copied().map(Item::Value)) }
}

fn mentions(annotation: &Expr, types: &[&str]) -> bool {
    match &annotation.kind {
        ExprKind::Name(name) => types.contains(&&**name),
        ExprKind::Subscript { index, .. } => mentions(index, types),
        ExprKind::Tuple(items) => items.iter().any(|item| mentions(item, types)),
        _ => false,
    }
}

fn place(definition: &Definition) -> String {
    format!("in `{}.{}`", definition.module.name, definition.syntax.name.name)
}
