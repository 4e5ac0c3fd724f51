//! Python values as the arguments of a C kernel.

use std::rc::Rc;

use super::{DeviceArray, Kernel};
use crate::array::Array;
use crate::device::Argument;
use crate::front::c::{LaunchFacts, Parameter, ParameterKind};
use crate::host::modules::numba::kernel::{Geometry, array_of, number_of};
use crate::host::modules::numpy;
use crate::host::{NativeClass, Object, Result, Value, Vm, property};
use crate::scalar::{DType, Scalar};
use crate::source::{Code, Diagnostic, Span};

/// The bytes of a `__local` argument.
pub struct LocalMemory(pub u64);

pub static LOCAL_MEMORY: NativeClass = NativeClass::new(
    "pyopencl.LocalMemory",
    "This many bytes of local memory for each group.",
    &[&[property("size", "Its size in bytes.", |_, args| Ok(args.this::<LocalMemory>()?.0.into()))]],
)
.constructor("LocalMemory(size)", |vm, args| Ok(Value::object(LocalMemory(args.get::<usize>(vm, 0)? as u64))));

impl Object for LocalMemory {
    fn class(&self) -> &'static NativeClass {
        &LOCAL_MEMORY
    }
}

/// One argument, on its way to one parameter.
struct Passing<'a> {
    parameter: &'a Parameter,
    value: &'a Value,
    span: Span,
    /// Whether it comes from the form of a C document, which has no host code to convert it.
    is_from_form: bool,
}

pub fn bind(
    vm: &mut Vm,
    kernel: &Kernel,
    values: &[Value],
    geometry: Geometry,
) -> Result<(Vec<Argument>, LaunchFacts)> {
    let signature = &kernel.signature;
    if values.len() != signature.parameters.len() {
        let names: Vec<&str> = signature.parameters.iter().map(|parameter| &*parameter.name).collect();
        let message =
            format!("`{}({})` takes {} arguments, not {}", signature.name, names.join(", "), names.len(), values.len());
        return Err(Diagnostic::error(Code::Type, vm.span(), message).label(signature.span, "defined here").into());
    }
    let mut facts = LaunchFacts {
        rank: geometry.grid.rank(),
        local_bytes: vec![],
        dynamic_bytes: geometry.dynamic_shared_bytes.into(),
    };
    let mut arguments = vec![];
    for (position, (parameter, value)) in signature.parameters.iter().zip(values).enumerate() {
        let passing =
            Passing { parameter, value, span: vm.argument_span(position), is_from_form: kernel.thread.is_none() };
        match &parameter.kind {
            &ParameterKind::Array { dtype, width, is_plain, .. } => {
                arguments.push(Argument::Array(passing.array(vm, dtype, width, is_plain)?))
            }
            ParameterKind::Local { .. } => {
                let memory = value.downcast::<LocalMemory>();
                facts.local_bytes.push(
                    memory
                        .ok_or_else(|| passing.refusal("pass its size in bytes, as `pyopencl.LocalMemory(bytes)`"))?
                        .0,
                );
            }
            ParameterKind::Value { bytes, parts } => {
                arguments.extend(passing.scalars(vm, *bytes, parts)?.into_iter().map(Argument::Scalar))
            }
        }
    }
    if signature.has_dynamic_memory && facts.dynamic_bytes == 0 {
        let message = format!("`{}` has local memory whose size the launch must give", signature.name);
        return Err(Diagnostic::error(Code::Launch, vm.span(), message)
            .help("add `local_mem=bytes` to the call")
            .into());
    }
    Ok((arguments, facts))
}

impl Passing<'_> {
    fn mismatch(&self) -> String {
        let given = match (array_of(self.value), number_of(self.value)) {
            (Some(array), _) if self.value.downcast::<DeviceArray>().is_some() => {
                format!("an array of {}", array.dtype())
            }
            (Some(array), _) => format!("a NumPy array of {}", array.dtype()),
            (_, Some((number, false))) => format!("a number of type {}", number.dtype()),
            _ => format!("a Python {}", self.value.type_name()),
        };
        format!("`{}` is `{}`, but it is given {given}", self.parameter.name, self.parameter.spelling)
    }

    fn refusal(&self, help: &str) -> Diagnostic {
        Diagnostic::error(Code::Type, self.span, self.mismatch()).label(self.parameter.span, "declared here").help(help)
    }

    /// The real libraries go on silently here, with the bytes as they are.
    fn warn_of_bytes(&self, vm: &mut Vm, help: String) {
        let warning = Diagnostic::warning(Code::Type, self.span.or(self.parameter.span), self.mismatch()).help(help);
        let warning = if self.span.is_none() { warning } else { warning.label(self.parameter.span, "declared here") };
        vm.report(warning.note("the kernel reads the bytes as they are; nothing is converted"));
    }

    /// The whole allocation, as the pointer sees it.
    fn array(&self, vm: &mut Vm, dtype: DType, width: Option<usize>, is_plain: bool) -> Result<Array> {
        let on_device: Option<Rc<DeviceArray>> = self.value.downcast_rc();
        let array = array_of(self.value).filter(|_| on_device.is_some() || self.is_from_form);
        let array = array.ok_or_else(|| self.refusal("pass an array on the device: `thr.to_device(a)` makes one"))?;
        if on_device.is_none_or(|on_device| !on_device.is_buffer) {
            if is_plain && dtype.size() > 1 && !are_alike(array.dtype().real(), dtype.real()) {
                self.warn_of_bytes(
                    vm,
                    format!("make the array with `dtype=np.{dtype}`, or change the parameter's type"),
                );
            }
            if array.offset() != 0 || !(array.is_c_contiguous() || array.is_f_contiguous()) {
                let message = format!(
                    "`{}` is given a view, but a pointer starts where the whole allocation does",
                    self.parameter.name
                );
                vm.report(
                    Diagnostic::warning(Code::Value, self.span, message)
                        .help("pass the view's `.copy()`, or pass the offset as a number too"),
                );
            }
        }
        let element = dtype.size() * width.unwrap_or(1);
        let shape = [array.storage().len() / element].into_iter().chain(width).collect();
        let strides = [element].into_iter().chain(width.map(|_| dtype.size())).map(|stride| stride as isize).collect();
        Ok(Array::from_parts(array.storage().clone(), dtype, 0, shape, strides)?)
    }

    fn scalars(&self, vm: &mut Vm, size: usize, parts: &[(usize, DType)]) -> Result<Vec<Scalar>> {
        let help = match parts {
            [(_, dtype)] => format!("give the number its type: `np.{dtype}(...)`"),
            _ => format!("pass its {size} bytes as a NumPy array"),
        };
        if self.is_from_form {
            let numbers = self.value.as_sequence().unwrap_or_else(|| vec![self.value.clone()]);
            let convert = |(number, &(_, dtype)): (&Value, &(usize, DType))| {
                let (number, _) = number_of(number)?;
                let converted = number.cast(dtype);
                (!dtype.is_integer() || converted.to_f64() == number.to_f64()).then_some(converted)
            };
            let scalars = numbers
                .iter()
                .zip(parts)
                .map(convert)
                .collect::<Option<Vec<_>>>()
                .filter(|_| numbers.len() == parts.len());
            return Ok(scalars.ok_or_else(|| {
                self.refusal("write a number that this type holds; for a vector or a struct, a tuple of them")
            })?);
        }
        let mut bytes = vec![];
        if let Some(number) = numpy::scalar_of(self.value) {
            bytes.resize(number.dtype().size(), 0);
            number.write(&mut bytes);
            if matches!(parts, [(_, dtype)] if bytes.len() == size && !are_alike(number.dtype(), *dtype)) {
                self.warn_of_bytes(vm, help.clone());
            }
        } else if numpy::array_of(self.value).is_some() || matches!(self.value, Value::Bytes(_)) {
            bytes = vm.buffer(self.value)?.to_vec()?;
        }
        if bytes.len() != size {
            return Err(self.refusal(&help).into());
        }
        Ok(parts.iter().map(|&(offset, dtype)| Scalar::read(dtype, &bytes[offset..])).collect())
    }
}

/// Whether the bytes of one mean much the same as the other.
fn are_alike(a: DType, b: DType) -> bool {
    a == b || (a.size() == b.size() && [a, b].iter().all(|dtype| dtype.is_integer() || *dtype == DType::Bool))
}
