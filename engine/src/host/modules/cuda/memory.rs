//! The functions that make device, pinned and managed arrays.

use std::rc::Rc;

use super::device_array::{DeviceArray, as_array};
use super::streams::Stream;
use super::transfer::{Copier, warn_if_scattered};
use crate::array::{Array, MemoryKind};
use crate::host::modules::numba::kernel::array_of;
use crate::host::modules::numba::types::dtype_argument;
use crate::host::{Args, Error, FromValue, Member, Result, Value, Vm, function};
use crate::scalar::DType;

pub static ROWS: &[Member] = &[
    function("to_device(obj, stream=0, copy=True, to=None)", "Copies an array to the device.", to_device),
    function(
        "device_array(shape, dtype=None, strides=None, order='C', stream=0)",
        "An array on the device that nothing has written yet.",
        |vm, args| shaped(vm, args, MemoryKind::Device),
    ),
    function("device_array_like(ary, stream=0)", "A device array of the same shape and dtype.", |vm, args| {
        like(vm, args, MemoryKind::Device)
    }),
    function(
        "pinned_array(shape, dtype=None, strides=None, order='C')",
        "A NumPy array that streams can copy to and from while the host goes on.",
        |vm, args| shaped(vm, args, MemoryKind::Host),
    ),
    function("pinned_array_like(ary)", "A pinned array of the same shape and dtype.", |vm, args| {
        like(vm, args, MemoryKind::Host)
    }),
    function(
        "mapped_array(shape, dtype=None, strides=None, order='C', stream=0, portable=False, wc=False)",
        "A NumPy array in host memory that kernels use in place.",
        |vm, args| shaped(vm, args, MemoryKind::Host),
    ),
    function(
        "mapped_array_like(ary, stream=0, portable=False, wc=False)",
        "A mapped array of the same shape and dtype.",
        |vm, args| like(vm, args, MemoryKind::Host),
    ),
    function(
        "managed_array(shape, dtype=None, strides=None, order='C', stream=0, attach_global=True)",
        "A NumPy array that moves to whichever side uses it.",
        |vm, args| shaped(vm, args, MemoryKind::Shared),
    ),
    function("is_cuda_array(obj)", "Whether it is an array in device memory.", |_, args| {
        Ok(on_device(&args[0]).is_some().into())
    }),
    function("as_cuda_array(obj, sync=True)", "A device array over the memory of another.", |vm, args| {
        let array = on_device(&args[0]).ok_or_else(|| Error::expected("an array in device memory", &args[0]))?;
        Ok(Value::object(DeviceArray::new(array, Stream::current(vm)?)))
    }),
];

fn on_device(value: &Value) -> Option<Array> {
    array_of(value).filter(|array| array.storage().kind() == MemoryKind::Device)
}

fn to_device(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (copy, target): (bool, Option<Rc<DeviceArray>>) = (args.get(vm, 2)?, args.get(vm, 3)?);
    if target.is_none() && args[0].downcast::<DeviceArray>().is_some() {
        return Ok(args[0].clone());
    }
    if target.is_none() {
        warn_if_scattered(vm, &args[0]);
    }
    let (source, stream) = (as_array(vm, &args[0])?, Stream::given(vm, &args[1])?);
    let copier = Copier { stream: &stream, span: vm.span() };
    let array = match &target {
        Some(target) => target.array.clone(),
        None => copier.allocate(source.dtype(), source.shape(), source.is_column_major(), MemoryKind::Device)?,
    };
    if copy {
        copier.copy(&array, &source)?;
    }
    Ok(target.unwrap_or_else(|| Rc::new(DeviceArray::new(array, stream).copied_from(&source))).into())
}

/// For signatures that start `shape, dtype, strides, order, stream`.
fn shaped(vm: &mut Vm, args: &Args, kind: MemoryKind) -> Result<Value> {
    let (shape, dtype) = (one_or_more::<usize>(vm, &args[0])?, dtype_argument(vm, &args[1])?);
    let strides = args.given(2).map(|strides| one_or_more::<usize>(vm, strides)).transpose()?;
    let is_packed = |axes: &mut dyn Iterator<Item = (&usize, &usize)>| {
        let mut next = dtype.size();
        axes.fold(true, |is_packed, (&extent, &stride)| {
            let fits = extent <= 1 || stride == next;
            next = next.saturating_mul(extent);
            is_packed && fits
        })
    };
    let fortran = match (strides, args[3].as_str()) {
        (Some(strides), _) if strides.len() != shape.len() => {
            return Err(Error::value_error("an array has one stride for each axis"));
        }
        (Some(strides), _) if is_packed(&mut shape.iter().zip(&strides).rev()) => false,
        (Some(strides), _) if is_packed(&mut shape.iter().zip(&strides)) => true,
        (Some(_), _) => {
            return Err(Error::unsupported("a new array's strides must be those of C or Fortran order")
                .help("make a larger array, and slice it"));
        }
        (None, Some("C")) => false,
        (None, Some("F")) => true,
        _ => return Err(Error::value_error("order is 'C' or 'F'")),
    };
    new_array(vm, dtype, &shape, fortran, kind, &args[4])
}

/// An integer, or a sequence of them.
pub fn one_or_more<T: FromValue>(vm: &mut Vm, value: &Value) -> Result<Vec<T>> {
    let is_sequence = value.as_sequence().is_some() || array_of(value).is_some_and(|array| array.ndim() > 0);
    if is_sequence { Vec::from_value(vm, value) } else { Ok(vec![T::from_value(vm, value)?]) }
}

/// For signatures that start `ary, stream`.
fn like(vm: &mut Vm, args: &Args, kind: MemoryKind) -> Result<Value> {
    let model = as_array(vm, &args[0])?;
    new_array(vm, model.dtype(), model.shape(), model.is_column_major(), kind, &args[1])
}

fn new_array(
    vm: &mut Vm,
    dtype: DType,
    shape: &[usize],
    fortran: bool,
    kind: MemoryKind,
    stream: &Value,
) -> Result<Value> {
    let stream = Stream::given(vm, stream)?;
    let array = Copier { stream: &stream, span: vm.span() }.allocate(dtype, shape, fortran, kind)?;
    if kind != MemoryKind::Device {
        return Ok(array.into());
    }
    stream.queue.reserve(array.storage(), vm.span())?;
    Ok(Value::object(DeviceArray::new(array, stream)))
}
