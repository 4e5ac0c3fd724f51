//! Python values as the arguments of a kernel: their types for the front end, and their values for the device.

use super::freeze::{constant_argument, fields_of};
use crate::array::Array;
use crate::device::Argument;
use crate::front::python::{ArgumentType, Capture, DeclaredType, Layout, Signature};
use crate::host::modules::cuda::DeviceArray;
use crate::host::modules::dpex::LocalAccessor;
use crate::host::modules::{numpy, reikna};
use crate::host::{Error, Result, Value, Vm};
use crate::scalar::Scalar;
use crate::source::{Code, Diagnostic, Span, limits};

/// The array in a NumPy, dpnp, `dpctl.tensor` or CUDA array.
pub fn array_of(value: &Value) -> Option<Array> {
    let on_device = value.downcast::<DeviceArray>().map(|on_device| on_device.array.clone());
    let on_thread = || value.downcast::<reikna::DeviceArray>().map(|on_thread| on_thread.array.clone());
    on_device.or_else(on_thread).or_else(|| numpy::array_of(value))
}

/// A number, and whether it is one of Python's own, which are weak.
pub fn number_of(value: &Value) -> Option<(Scalar, bool)> {
    Some(match value.plain() {
        &Value::Bool(value) => (value.into(), false),
        &Value::Int(value) => (value.into(), true),
        &Value::Float(value) => (value.into(), true),
        &Value::Complex(value) => (value.into(), true),
        Value::BigInt(value) => (u64::try_from(&**value).ok()?.into(), true),
        _ => (numpy::scalar_of(value)?, false),
    })
}

/// The arguments of one launch.
#[derive(Default)]
pub struct Described {
    /// One for each Python value.
    pub types: Vec<ArgumentType>,
    /// One for each parameter of the IR.
    pub values: Vec<Argument>,
}

/// Describes `values`, converted to the one of `signatures` that fits best, if there are any.
pub fn describe(vm: &mut Vm, values: &[Value], signatures: &[Signature]) -> Result<Described> {
    let given = describe_as(vm, values, &[])?;
    if signatures.is_empty() {
        return Ok(given);
    }
    let laid_out = |signature: &&Signature| {
        signature.parameters.iter().zip(values).all(|(declared, value)| has_layout(value, declared))
    };
    let suitable: Vec<Signature> = signatures.iter().filter(laid_out).cloned().collect();
    let chosen = match Signature::accept(&suitable, &given.types, Span::NONE) {
        Ok(chosen) => chosen,
        Err(_) => Signature::accept(signatures, &given.types, Span::NONE)?,
    };
    describe_as(vm, values, &chosen.parameters)
}

fn describe_as(vm: &mut Vm, values: &[Value], declared: &[DeclaredType]) -> Result<Described> {
    let mut described =
        Described { types: Vec::with_capacity(values.len() + 1), values: Vec::with_capacity(values.len()) };
    for (position, value) in values.iter().enumerate() {
        let mut binder = Binder { position, values: &mut described.values };
        described.types.push(binder.bind(vm, value, declared.get(position), 0)?);
    }
    Ok(described)
}

fn has_layout(value: &Value, declared: &DeclaredType) -> bool {
    match (array_of(value), declared) {
        (Some(array), DeclaredType::Array { layout: Layout::C, .. }) => array.is_c_contiguous(),
        (Some(array), DeclaredType::Array { layout: Layout::Fortran, .. }) => array.is_f_contiguous(),
        _ => true,
    }
}

struct Binder<'a> {
    position: usize,
    values: &'a mut Vec<Argument>,
}

impl Binder<'_> {
    fn bind(
        &mut self,
        vm: &mut Vm,
        value: &Value,
        declared: Option<&DeclaredType>,
        depth: usize,
    ) -> Result<ArgumentType> {
        if let Some(array) = array_of(value) {
            if let Some(declared) = declared.filter(|declared| !has_layout(value, declared)) {
                let help = "pass a copy, as `np.ascontiguousarray(a)` makes, or write `:` for `::1` in the signature";
                return Err(self.refuse(format!("is not contiguous in the way that `{declared}` asks for"), help));
            }
            let (dtype, rank) = (array.dtype(), array.ndim());
            self.values.push(Argument::Array(array));
            if value.downcast::<DeviceArray>().is_some_and(|on_device| on_device.holds_random_states) {
                return Ok(ArgumentType::RandomStates);
            }
            return Ok(ArgumentType::Array { dtype, rank });
        }
        if let Some((number, weak)) = number_of(value) {
            let (number, weak) = match declared {
                Some(&DeclaredType::Scalar(dtype)) => (number.cast(dtype), false),
                _ => (number, weak),
            };
            self.values.push(Argument::Scalar(number));
            return Ok(ArgumentType::Scalar { dtype: number.dtype(), weak });
        }
        if let Some(accessor) = value.downcast::<LocalAccessor>() {
            return Ok(ArgumentType::LocalArray { dtype: accessor.dtype, shape: accessor.shape.clone() });
        }
        match value.plain() {
            Value::Tuple(items)
                if items.len() > limits::KERNEL_TUPLE_LENGTH || depth >= limits::KERNEL_TUPLE_NESTING =>
            {
                Err(Error::limit(format!("argument {} is too long or too deeply nested a tuple", self.position + 1))
                    .help("pass an array"))
            }
            Value::Tuple(items) => {
                let declared = if let Some(DeclaredType::Tuple(declared)) = declared { &declared[..] } else { &[] };
                let items = items.iter().enumerate().map(|(at, item)| self.bind(vm, item, declared.get(at), depth + 1));
                let items: Vec<_> = items.collect::<Result<_>>()?;
                Ok(match fields_of(vm, value)?.filter(|fields| fields.len() == items.len()) {
                    Some(fields) => ArgumentType::NamedTuple(fields, items),
                    None => ArgumentType::Tuple(items),
                })
            }
            Value::BigInt(_) => Err(self.refuse("does not fit in 64 bits".into(), "pass it as a float")),
            Value::List(_) | Value::Range(_) => {
                Err(self.refuse(format!("is a {}", value.type_name()), "make an array of it with `np.array(...)`"))
            }
            _ => match constant_argument(vm, value)? {
                Capture::Unsupported(_) | Capture::Record(_) => Err(self.refuse(
                    format!("is a {}, which a kernel cannot take", value.type_name()),
                    "a kernel takes arrays, numbers and tuples of them",
                )),
                constant => Ok(ArgumentType::Constant(constant)),
            },
        }
    }

    fn refuse(&self, fault: String, help: &str) -> Error {
        Diagnostic::error(Code::Type, Span::NONE, format!("argument {} {fault}", self.position + 1)).help(help).into()
    }
}
