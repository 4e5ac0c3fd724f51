//! Calls. A function that is written in Python is inlined; any other is looked up in the dialect's table.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::arguments::Arguments;
use super::expression::bounded;
use super::{Frame, Lowering, Outside, type_error, unsupported};
use crate::front::python::dialect::Intrinsic;
use crate::front::python::inference::Node;
use crate::front::python::value::{Form, Static, Value};
use crate::front::python::{ArgumentType, Capture, DeclaredType, FrozenFunction, Signature, library, walk};
use crate::ir::Action;
use crate::source::{Code, Diagnostic, Result, Span};
use crate::syntax::{Argument, Expr, FunctionDef, Stmt, StmtKind};

const CALLED_HERE: &str = "reached through this call";

pub(super) fn recursion(name: &str) -> Diagnostic {
    unsupported(format!("`{name}` calls itself, and a kernel cannot use recursion"))
        .note("a GPU has no call stack: each call is replaced by the function's body")
        .help("write it as a loop; if it needs a stack, keep one in an array of fixed size")
}

fn argument_type(value: &Value) -> ArgumentType {
    match value {
        Value::Number(number) => ArgumentType::Scalar { dtype: number.ty.dtype, weak: number.ty.weak },
        Value::Array(view) if view.holds_states => ArgumentType::RandomStates,
        Value::Array(view) => ArgumentType::Array { dtype: view.dtype, rank: view.rank() },
        Value::Compound(Form::Tuple(_), items) => ArgumentType::Tuple(items.iter().map(argument_type).collect()),
        Value::Static(Static::None) => ArgumentType::Constant(Capture::None),
        other => ArgumentType::Constant(Capture::Unsupported(other.describe().into())),
    }
}

impl Lowering<'_> {
    pub(super) fn call_expression(&mut self, function: &Expr, arguments: &[Argument], is_used: bool) -> Result<Value> {
        let callee = self.expression(function)?;
        let arguments = self.arguments(arguments)?;
        self.call = Node::of(function);
        match &callee {
            Value::Static(Static::Function(function)) => self.call_device_function(function, arguments, is_used),
            Value::Static(Static::Closure(closure)) => {
                let outside = Outside::Enclosing(closure.instance);
                let values = self.match_parameters(&closure.definition, &outside, arguments)?;
                self.inline(&closure.definition, outside, values, is_used)
            }
            Value::Static(Static::Intrinsic(intrinsic, name)) => self.intrinsic(*intrinsic, name, arguments),
            Value::Static(Static::DType(dtype)) => self.construct(*dtype, arguments),
            Value::Static(Static::TupleClass(class)) => self.named_tuple(class, arguments),
            Value::Compound(Form::Method(method), owner) => self.method(*method, &owner[0], arguments),
            other => {
                let help = if matches!(other, Value::Array(_)) {
                    "index it with square brackets"
                } else {
                    "leave out the `()`"
                };
                Err(type_error(format!("{} cannot be called", other.describe())).help(help))
            }
        }
    }

    pub(super) fn call_device_function(
        &mut self,
        function: &FrozenFunction,
        arguments: Arguments,
        is_used: bool,
    ) -> Result<Value> {
        let outside = Outside::Captures(function.clone());
        let values = self.match_parameters(function.definition(), &outside, arguments)?;
        let signatures = &function.options().signatures;
        if signatures.is_empty() {
            return self.inline(function.definition(), outside, values, is_used);
        }
        let types: Vec<_> = values.iter().map(argument_type).collect();
        let signature = Signature::accept(signatures, &types, self.builder.span)?;
        let values =
            values.iter().zip(&signature.parameters).map(|(value, declared)| self.as_declared(value, declared));
        let values = values.collect::<Result<_>>()?;
        let result = self.inline(function.definition(), outside, values, is_used)?;
        match &signature.result {
            Some(declared) if is_used => self.as_declared(&result, declared),
            _ => Ok(result),
        }
    }

    fn as_declared(&mut self, value: &Value, declared: &DeclaredType) -> Result<Value> {
        match (declared, value) {
            (&DeclaredType::Scalar(dtype), Value::Number(_)) => Ok(self.cast_to(value, dtype)?.into()),
            (DeclaredType::Tuple(types), Value::Compound(Form::Tuple(_), items)) if types.len() == items.len() => {
                let items = items.iter().zip(types).map(|(item, declared)| self.as_declared(item, declared));
                Ok(Value::tuple(items.collect::<Result<Vec<_>>>()?))
            }
            _ if declared.argument_type() == argument_type(value) => Ok(value.clone()),
            _ => Err(type_error(format!("the signature says {declared}, but the function gives {}", value.describe()))
                .help("correct the signature, or leave it out")),
        }
    }

    pub(super) fn call_library(&mut self, name: &str, arguments: Arguments) -> Result<Value> {
        let definition = library::function(name)?;
        let values = self.match_parameters(&definition, &Outside::Library, arguments)?;
        self.inline(&definition, Outside::Library, values, true)
    }

    /// Errors speak of the function as `spelled`, the name that the program knows.
    pub(super) fn call_library_as(&mut self, name: &str, spelled: &str, arguments: Arguments) -> Result<Value> {
        self.call_library(name, arguments).map_err(|mut error| {
            error.message = error.message.replace(&format!("`{name}`"), &format!("`{spelled}`"));
            error
        })
    }

    pub(super) fn library<const N: usize>(&mut self, name: &str, values: [Value; N]) -> Result<Value> {
        self.call_library(name, Arguments::positional(values.into()))
    }

    fn inline(
        &mut self,
        definition: &Rc<FunctionDef>,
        outside: Outside,
        values: Vec<Value>,
        is_used: bool,
    ) -> Result<Value> {
        let shapes: Vec<_> = values.iter().map(|value| self.shape_of(value)).collect();
        let frozen = if let Outside::Captures(function) = &outside { Some(function) } else { None };
        let signature = FxBuildHasher.hash_one((Rc::as_ptr(definition), frozen, &shapes));
        if self.callers.iter().chain([&self.frame]).any(|frame| frame.signature == signature) {
            return Err(recursion(&definition.name.name));
        }
        let fastmath = self.frame.fastmath || frozen.is_some_and(|function| function.options().fastmath);
        let instance = self.inference.instance(self.frame.instance, self.statement, signature);
        let frame = Frame { fastmath, ..Frame::new(definition, outside, instance, signature) };
        self.callers.push(std::mem::replace(&mut self.frame, frame));
        let result = self.within(Span::NONE, |this| this.function_body(definition, values, is_used));
        if let Some(caller) = self.callers.pop() {
            self.frame = caller;
        }
        self.is_reachable = true;
        result.map_err(|error| {
            let is_inside = !error.span.is_none() && error.span != self.builder.span;
            let is_explained = error.labels.iter().any(|label| label.message == CALLED_HERE);
            if is_inside && !is_explained && matches!(error.code, Code::Type | Code::Unsupported) {
                error.label(self.builder.span, CALLED_HERE)
            } else {
                error
            }
        })
    }

    fn function_body(&mut self, definition: &FunctionDef, values: Vec<Value>, is_used: bool) -> Result<Value> {
        self.enter(values)?;
        let is_return = |statement: &Stmt| matches!(statement.kind, StmtKind::Return(_));
        let (steps, last) = match &definition.body[..] {
            [steps @ .., Stmt { kind: StmtKind::Return(value), span }] => {
                (steps, value.as_ref().map(|value| (value, *span)))
            }
            steps => (steps, None),
        };
        if !walk::statements(steps).any(is_return) {
            self.block(steps)?;
            let Some((value, span)) = last.filter(|_| self.is_reachable) else { return Ok(Value::NONE) };
            let outer = self.statement;
            self.statement = span.or(outer);
            let result = self.expression(value);
            self.statement = outer;
            return result;
        }
        let (mark, label) = (self.mark(), self.builder.label());
        self.frame.exit = Some(label);
        let (body, ()) = self.nested(|this| this.block(&definition.body))?;
        self.builder.push(Action::Scope { label, body });
        let ends = std::mem::take(&mut self.frame.returns).into_iter().chain(self.flow());
        self.merge(ends, mark);
        let result = self.frame.result_index();
        if is_used && self.frame.bindings[result].is_assigned() {
            self.read_local(self.callers.len(), result)
        } else {
            Ok(Value::NONE)
        }
    }

    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, name: &str, arguments: Arguments) -> Result<Value> {
        match intrinsic {
            Intrinsic::Builtin(builtin) => bounded(self.builtin(builtin, name, arguments)?),
            Intrinsic::Python(what) => self.numeric(what, name, &arguments.plain(name)?),
            Intrinsic::Complex(what) => self.complex_function(what, name, &arguments.plain(name)?),
            Intrinsic::Ufunc(what) => self.ufunc(what, name, arguments),
            Intrinsic::Libdevice(what, dtype, fast) => self.libdevice(what, dtype, fast, name, &arguments.plain(name)?),
            Intrinsic::Library(function) => self.call_library_as(function, name, arguments),
            Intrinsic::Bits(what) => self.bits(what, name, arguments),
            Intrinsic::Grid(what) => self.grid(what, name, arguments),
            Intrinsic::Collective(what) => self.collective(what, name, arguments),
            Intrinsic::Allocate(what) => self.allocate(what, name, arguments),
            Intrinsic::Atomic(op) => self.atomic_function(op, name, arguments),
            Intrinsic::CompareAndSwap => self.compare_and_swap(name, arguments),
            Intrinsic::AtomicRef => self.atomic_ref(name, arguments),
            Intrinsic::TypeLimits => self.type_limits(name, arguments),
            Intrinsic::Object(namespace) => arguments
                .bind(name, [], 0)
                .map(|[]| Value::Static(Static::Namespace(namespace, format!("{name}()").into()))),
            Intrinsic::Identity => arguments.bind(name, ["value"], 1).map(|[value]| value),
            Intrinsic::Sleep => arguments.bind(name, ["ns"], 1).map(|[_]| Value::NONE),
        }
    }
}
