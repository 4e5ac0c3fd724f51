//! What a name stands for: a local, a variable of an enclosing function, a captured value or a built-in.

use std::rc::Rc;

use num_complex::Complex64;

use super::arguments::Arguments;
use super::expression::bounded;
use super::{Lowering, Outside, error, unsupported};
use crate::front::python::dialect::{self, Member, Namespace};
use crate::front::python::value::{Closure, Static, Value};
use crate::front::python::{Capture, library};
use crate::source::{Code, Diagnostic, Result, Span, nearest};
use crate::syntax::{FunctionDef, Name};

/// Built-ins that exist, but not on a GPU.
const HOST_BUILTINS: [&str; 23] = [
    "list",
    "dict",
    "set",
    "str",
    "repr",
    "format",
    "sorted",
    "map",
    "filter",
    "open",
    "input",
    "iter",
    "next",
    "type",
    "bytes",
    "bytearray",
    "chr",
    "hex",
    "bin",
    "hash",
    "id",
    "getattr",
    "slice",
];

/// NumPy's functions that make an array.
const ALLOCATING: [&str; 13] = [
    "zeros",
    "ones",
    "empty",
    "full",
    "array",
    "asarray",
    "arange",
    "linspace",
    "copy",
    "zeros_like",
    "ones_like",
    "empty_like",
    "full_like",
];

impl Lowering<'_> {
    pub(super) fn read_name(&mut self, name: &Name, span: Span) -> Result<Value> {
        let value = self.look_up(name)?;
        if !span.is_none() {
            let shape = self.shape_of(&value);
            self.hover(span, name, shape);
        }
        Ok(value)
    }

    fn look_up(&mut self, name: &Name) -> Result<Value> {
        let mut level = self.callers.len();
        loop {
            self.inference.steps += self.frame_at(level).bindings.len() / 32;
            let frame = self.frame_at(level);
            if let Some(index) = frame.index_of(name) {
                return self.read_local(level, index);
            }
            match frame.outside.clone() {
                Outside::Enclosing(instance) => {
                    level = self.callers.iter().position(|caller| caller.instance == instance).ok_or_else(|| {
                        unsupported(format!("`{name}` belongs to a function that has already returned"))
                            .help("pass the value as an argument")
                    })?;
                }
                Outside::Captures(function) => {
                    return match (function.capture(name), Namespace::Builtins.member(name)) {
                        (Some(capture), _) => self.captured(name, capture),
                        (None, Some(member)) => self.member(member, name.clone()),
                        (None, None) => Err(self.undefined(name, function.captures())),
                    };
                }
                Outside::Library => {
                    return match library::member(name) {
                        Some(member) => self.member(member, name.clone()),
                        None => Err(Diagnostic::internal(format!("the library has no `{name}`"))),
                    };
                }
            }
        }
    }

    fn undefined(&self, name: &str, captures: &[(Name, Capture)]) -> Diagnostic {
        if HOST_BUILTINS.contains(&name) {
            return self.missing_member(Namespace::Builtins, name, name);
        }
        let known = self.frame.definition.scope.locals.iter().chain(captures.iter().map(|(name, _)| name));
        let help = match (name, nearest(name, known.map(|name| &**name).chain(Namespace::Builtins.names()))) {
            ("math" | "cmath", _) => format!("add `import {name}` at the top of the file"),
            ("np", _) => "add `import numpy as np` at the top of the file".into(),
            ("threadIdx" | "blockIdx" | "blockDim" | "gridDim", _) => format!("in Numba it is `cuda.{name}`"),
            ("__syncthreads" | "syncthreads", _) => "in Numba it is `cuda.syncthreads()`".into(),
            _ if Namespace::Numba.member(name).is_some() => {
                format!("add `from numba import {name}` at the top of the file")
            }
            (_, Some(near)) => format!("did you mean `{near}`?"),
            _ if Namespace::Math.member(name).is_some() => format!("did you mean `math.{name}`?"),
            _ => "assign it before this line, or pass it as an argument".into(),
        };
        error(Code::Name, format!("the name `{name}` is not defined")).help(help)
    }

    pub(super) fn captured(&mut self, name: &Name, capture: &Capture) -> Result<Value> {
        Ok(match capture {
            &Capture::Scalar { value, weak } => self.constant_number(value, weak).into(),
            Capture::Tuple(items) => {
                let items = items.iter().map(|item| self.within(Span::NONE, |this| this.captured(name, item)));
                bounded(Value::tuple(items.collect::<Result<Vec<_>>>()?))?
            }
            Capture::NamedTuple(fields, items) => {
                let items = items.iter().map(|item| self.within(Span::NONE, |this| this.captured(name, item)));
                bounded(Value::named_tuple(fields, items.collect::<Result<_>>()?))?
            }
            Capture::TupleClass(class) => Value::Static(Static::TupleClass(class.clone())),
            Capture::Text(text) => Value::Static(Static::Text(text.clone())),
            Capture::None => Value::NONE,
            &Capture::DType(dtype) => Value::Static(Static::DType(dtype)),
            Capture::Path(path) => match dialect::resolve(path) {
                Some(member) => self.member(member, name.clone())?,
                None => {
                    let (module, last) = path.rsplit_once('.').unwrap_or(("", path));
                    let namespace = match dialect::resolve(module) {
                        Some(Member::Namespace(namespace)) => namespace,
                        _ => Namespace::Root,
                    };
                    return Err(self.missing_member(namespace, path.trim_start_matches("builtins."), last));
                }
            },
            Capture::Function(function) => Value::Static(Static::Function(function.clone())),
            Capture::Recursive => return Err(super::call::recursion(name)),
            Capture::Array(array) => self.constant_array(name, array)?.into(),
            Capture::Record(fields) => Value::Static(Static::Record(fields.clone())),
            Capture::Unsupported(kind) => {
                return Err(unsupported(format!(
                    "`{name}` is a {kind}, which a kernel cannot take from the code around it"
                ))
                .help(
                    "a kernel captures numbers, tuples, NumPy arrays and functions; pass device arrays as arguments",
                ));
            }
        })
    }

    /// `name` is how the program spells it.
    pub(super) fn member(&mut self, member: Member, name: Name) -> Result<Value> {
        Ok(match member {
            Member::Namespace(namespace) => Value::Static(Static::Namespace(namespace, name)),
            Member::Function(intrinsic) => Value::Static(Static::Intrinsic(intrinsic, name)),
            Member::Property(intrinsic) => self.intrinsic(intrinsic, &name, Arguments::default())?,
            Member::Int(value) => self.python_number(value),
            Member::Float(value) => self.python_number(value),
            Member::Imaginary(value) => self.python_number(Complex64::new(0.0, value)),
            Member::None => Value::NONE,
            Member::DType(dtype) => Value::Static(Static::DType(dtype)),
        })
    }

    pub(super) fn missing_member(&self, namespace: Namespace, spelled: &str, name: &str) -> Diagnostic {
        let problem = unsupported(format!("`{spelled}` is not available in a kernel"));
        let names = namespace.names();
        if namespace == Namespace::Numpy && ALLOCATING.contains(&name) || matches!(name, "list" | "dict" | "set") {
            let help =
                format!("declare an array of fixed size, as in {}, or pass one in", self.private_array_example());
            problem.note("a kernel cannot allocate memory while it runs").help(help)
        } else if name == "random" || spelled.starts_with("random.") {
            problem.help("use the generators of `numba.cuda.random`, or pass in an array of random numbers")
        } else if namespace == Namespace::Item && Namespace::NdItem.member(name).is_some() {
            problem
                .note("a launch on a `Range` has no groups")
                .help("launch the kernel on an `NdRange`, or use `get_id`")
        } else if namespace == Namespace::NdItem && Namespace::Item.member(name).is_some() {
            let global = name.replacen("get_", "get_global_", 1);
            problem.note("a launch on an `NdRange` passes an `NdItem`").help(format!("use `{global}`"))
        } else if let Some(near) = nearest(name, names.iter().copied()).filter(|_| namespace != Namespace::Root) {
            problem.help(format!("did you mean `{near}`?"))
        } else if names.len() <= 4 {
            problem.help(format!("what there is: `{}`", names.join("`, `")))
        } else {
            problem.help("do this in the host code, and pass the result to the kernel")
        }
    }

    pub(super) fn closure(&mut self, definition: &Rc<FunctionDef>) -> Result<Value> {
        if !definition.decorators.is_empty() || definition.parameters.iter().any(|one| one.default.is_some()) {
            return Err(unsupported("a function inside a kernel can have no decorator and no default values")
                .help("define it outside the kernel")
                .at(definition.name.span));
        }
        Ok(Value::Static(Static::Closure(Closure { definition: definition.clone(), instance: self.frame.instance })))
    }
}
