//! The prelude's files, parsed on first use, and the names that they define.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::builtin;
use super::item::{Definition, Item};
use super::{Scope, Variant, fault};
use crate::ir::{Builder, Function};
use crate::source::Result;
use crate::syntax::{self, Expr, ExprKind, FunctionDef, Name, StmtKind};

macro_rules! sources {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../../prelude/", $name, ".py")))),*]
    };
}

const SOURCES: &[(&str, &str)] = sources![
    "arithmetic",
    "circular",
    "coefficients",
    "comparisons",
    "conversions",
    "encoding",
    "exponential",
    "fused",
    "halves",
    "integers",
    "inverse_circular",
    "logarithm",
    "power",
    "remainders",
    "rounding",
    "softfloat",
    "special"
];

/// The module of built-ins, which has no source.
const BUILTIN_MODULE: &str = "strict";

thread_local! {
    pub(super) static LIBRARY: Library = Library::default();
}

#[derive(Default)]
pub(super) struct Library {
    modules: RefCell<FxHashMap<&'static str, Rc<Module>>>,
    pub instances: RefCell<FxHashMap<(*const FunctionDef, Variant), Rc<Function>>>,
}

pub(super) struct Module {
    pub name: &'static str,
    globals: FxHashMap<Name, Global>,
    resolved: RefCell<FxHashMap<(*const Global, Variant), Item>>,
}

enum Global {
    Function(Rc<FunctionDef>),
    Constant(Expr),
    Module,
    /// The same name in this other module.
    Imported(Name),
}

impl Library {
    pub(super) fn module(&self, name: &str) -> Result<Rc<Module>> {
        if let Some(module) = self.modules.borrow().get(name) {
            return Ok(module.clone());
        }
        let mut sources = SOURCES.iter().chain(&[(BUILTIN_MODULE, "")]);
        let &(name, text) = sources.find(|source| source.0 == name).ok_or_else(|| fault(format!("no `{name}`")))?;
        let module = Rc::new(Module::parse(name, text)?);
        self.modules.borrow_mut().insert(name, module.clone());
        Ok(module)
    }
}

impl Module {
    fn parse(name: &'static str, text: &str) -> Result<Module> {
        let mut globals = FxHashMap::default();
        for statement in syntax::parse_embedded(text)?.body {
            match statement.kind {
                StmtKind::FunctionDef(function) => {
                    globals.insert(function.name.name.clone(), Global::Function(function));
                }
                StmtKind::Assign { targets, value } => match &targets[..] {
                    [Expr { kind: ExprKind::Name(target), .. }] => {
                        globals.insert(target.clone(), Global::Constant(value));
                    }
                    _ => return Err(fault(format!("a constant of `{name}` has no plain name"))),
                },
                StmtKind::Import(names) => globals.extend(names.into_iter().map(|it| (it.name.name, Global::Module))),
                StmtKind::ImportFrom { module, names } => {
                    globals.extend(names.into_iter().map(|it| (it.name.name, Global::Imported(module.name.clone()))));
                }
                StmtKind::Expr(Expr { kind: ExprKind::Str(_), .. }) => {}
                _ => return Err(fault(format!("`{name}` holds more than imports, constants and functions"))),
            }
        }
        Ok(Module { name, globals, resolved: RefCell::default() })
    }
}

/// What `name` means at the top level of `module`.
pub(super) fn global(module: &Rc<Module>, name: &str, variant: Variant) -> Result<Item> {
    let Some(global) = module.globals.get(name) else {
        let item =
            if module.name == BUILTIN_MODULE { builtin::of_module(name, variant) } else { builtin::of_python(name) };
        return item.ok_or_else(|| fault(format!("`{}` has no `{name}`", module.name)));
    };
    let key = (std::ptr::from_ref(global), variant);
    if let Some(item) = module.resolved.borrow().get(&key) {
        return Ok(item.clone());
    }
    let load = |name: &str| LIBRARY.with(|library| library.module(name));
    let item = match global {
        Global::Function(syntax) => Item::Function(Definition { module: module.clone(), syntax: syntax.clone() }),
        Global::Module => Item::Module(load(name)?),
        Global::Imported(from) => self::global(&load(from)?, name, variant)?,
        Global::Constant(value) => Scope::new(&mut Builder::new(name), module, variant).expression(value)?,
    };
    if item.has_value() {
        return Err(fault(format!("the constant `{name}` has a run-time type")));
    }
    module.resolved.borrow_mut().insert(key, item.clone());
    Ok(item)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::front::strict::call;
    use crate::ir::verify_function;

    #[test]
    fn every_function_compiles_in_every_variant() {
        let devices = [(false, false), (true, false), (true, true)];
        for (name, _) in SOURCES {
            let module = LIBRARY.with(|library| library.module(name)).unwrap();
            for global in module.globals.values() {
                let Global::Function(syntax) = global else { continue };
                let definition = Definition { module: module.clone(), syntax: syntax.clone() };
                for (wide, (has_int64, has_float64)) in [false, true].into_iter().flat_map(|w| devices.map(|d| (w, d)))
                {
                    if !definition.is_inline() {
                        let function = call::instance(
                            &definition,
                            Variant { wide, has_int64, has_float64, has_fine_exp2: has_float64 },
                        );
                        verify_function(&function.unwrap_or_else(|error| panic!("{error} {:?}", error.notes))).unwrap();
                    }
                }
            }
        }
    }
}
