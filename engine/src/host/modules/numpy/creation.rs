//! New arrays.

use std::rc::Rc;

use super::convert::{Operand, Shape, as_array_of, integers, scalar_as};
use super::ndarray::{ArrayObject, NUMPY_FLAVOUR};
use crate::array::{self, Array, MemoryKind, Storage};
use crate::host::{Args, Error, FromValue, Member, Result, Value, Vm, classes, function};
use crate::scalar::{DType, Kind, Scalar};
use crate::source;
use crate::syntax::BinaryOperator;

/// An `order` argument: which axis varies fastest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    C,
    Fortran,
    /// As in the array at hand: `'K'`, `'A'` or `None`.
    Kept,
}

impl FromValue for Order {
    fn from_value(_: &mut Vm, value: &Value) -> Result<Self> {
        match value.as_str() {
            Some("C" | "c") => Ok(Self::C),
            Some("F" | "f") => Ok(Self::Fortran),
            Some("K" | "k" | "A" | "a") => Ok(Self::Kept),
            None if value.is_none() => Ok(Self::Kept),
            _ => Err(Error::value_error("order must be one of 'C', 'F', 'A', or 'K'")),
        }
    }
}

impl Order {
    /// The order in which elements are read, where `None` and `'K'` stand for C's.
    pub fn of_reading(vm: &mut Vm, value: &Value) -> Result<Self> {
        if value.is_none() || matches!(value.as_str(), Some("K" | "k")) {
            Ok(Self::C)
        } else {
            Self::from_value(vm, value)
        }
    }

    /// `C` or `Fortran`.
    pub fn for_array(self, array: &Array) -> Self {
        match self {
            Self::Kept if array.is_column_major() => Self::Fortran,
            Self::Kept => Self::C,
            given => given,
        }
    }

    pub fn describes(self, array: &Array) -> bool {
        match self {
            Self::C => array.is_c_contiguous(),
            Self::Fortran => array.is_f_contiguous(),
            Self::Kept => true,
        }
    }

    pub fn copy(self, array: &Array, dtype: DType) -> Result<Array> {
        array.storage().fetch()?;
        let copy = new_array(dtype, array.shape(), self.for_array(array), plain_zeros)?;
        copy.assign(array)?;
        Ok(copy)
    }
}

/// A new array in the storage that `allocate` makes for a number of bytes.
pub fn new_array(
    dtype: DType,
    shape: &[usize],
    order: Order,
    allocate: impl FnOnce(usize) -> source::Result<Storage>,
) -> Result<Array> {
    let mut shape = shape.to_vec();
    if order == Order::Fortran {
        shape.reverse();
    }
    let array = Array::allocate(dtype, &shape, allocate)?;
    Ok(if order == Order::Fortran { array.transpose() } else { array })
}

fn plain_zeros(bytes: usize) -> source::Result<Storage> {
    Storage::zeroed(bytes, MemoryKind::Plain)
}

enum Contents {
    Unset,
    Zeros,
    Values(Array),
}

impl Contents {
    fn ones() -> Result<Self> {
        Ok(Self::Values(Array::from_scalar(true.into())?))
    }

    fn make(self, dtype: DType, shape: &[usize], order: Order) -> Result<Value> {
        let allocate = if matches!(self, Self::Unset) { Storage::uninitialized } else { Storage::zeroed };
        let array = new_array(dtype, shape, order, |bytes| allocate(bytes, MemoryKind::Plain))?;
        if let Self::Values(values) = self {
            array.assign(&values)?;
        }
        Ok(array.into())
    }

    /// For `(shape, dtype, order)`.
    fn shaped(self, vm: &mut Vm, args: &Args) -> Result<Value> {
        let (Shape(shape), dtype, order) = args.unpack(vm)?;
        self.make(dtype, &shape, order)
    }

    /// For a prototype, and `(dtype, order, subok, shape)` from parameter `first` on.
    fn like(self, vm: &mut Vm, args: &Args, first: usize) -> Result<Value> {
        let prototype: Array = args.get(vm, 0)?;
        let dtype = args.get::<Option<DType>>(vm, first)?.unwrap_or(prototype.dtype());
        let order = args.get::<Order>(vm, first + 1)?.for_array(&prototype);
        let shape: Option<Shape> = args.get(vm, first + 3)?;
        self.make(dtype, shape.as_ref().map_or(prototype.shape(), |shape| &shape.0), order)
    }
}

/// A Python integer must fit the dtype; anything else is cast.
fn fill_values(vm: &mut Vm, value: &Value, dtype: Option<DType>) -> Result<Array> {
    as_array_of(vm, value, dtype.filter(|_| matches!(value, Value::Int(_) | Value::BigInt(_))))
}

pub(super) static ROWS: &[Member] = &[
    function(
        "array(object, dtype=None, *, copy=True, order='K', subok=False, ndmin=0)",
        "A new array of these values.",
        |vm, args| {
            let (dtype, copy, order, axes) = (args.get(vm, 1)?, args.get(vm, 2)?, args.get(vm, 3)?, args.get(vm, 5)?);
            let array = convert(vm, &args[0], dtype, order, copy)?;
            let shape = as_array_of(vm, &array, None)?.shape().to_vec();
            if shape.len() >= axes {
                return Ok(array);
            }
            let ones = std::iter::repeat_n(1, (axes - shape.len()).min(source::limits::ARRAY_AXES + 1));
            vm.call_method(&array, "reshape", [Value::tuple(ones.chain(shape))])
        },
    ),
    function(
        "asarray(a, dtype=None, order=None, *, copy=None)",
        "The values as an array, copied only if need be.",
        |vm, args| {
            let (value, dtype, order, copy): (Value, _, _, _) = args.unpack(vm)?;
            convert(vm, &value, dtype, order, copy)
        },
    ),
    function("copy(a, order='K')", "A copy.", |vm, args| {
        let (value, order): (Value, _) = args.unpack(vm)?;
        convert(vm, &value, None, order, Some(true))
    }),
    function("empty(shape, dtype=None, order='C')", "An array whose elements are yet to be written.", |vm, args| {
        Contents::Unset.shaped(vm, args)
    }),
    function("zeros(shape, dtype=None, order='C')", "An array of zeros.", |vm, args| Contents::Zeros.shaped(vm, args)),
    function("ones(shape, dtype=None, order='C')", "An array of ones.", |vm, args| Contents::ones()?.shaped(vm, args)),
    function("full(shape, fill_value, dtype=None, order='C')", "An array of one value.", |vm, args| {
        let (Shape(shape), value, dtype, order): (_, Value, Option<DType>, _) = args.unpack(vm)?;
        let values = fill_values(vm, &value, dtype)?;
        let dtype = dtype.unwrap_or(values.dtype());
        Contents::Values(values).make(dtype, &shape, order)
    }),
    function(
        "empty_like(prototype, dtype=None, order='K', subok=True, shape=None)",
        "`empty` with another array's shape and dtype.",
        |vm, args| Contents::Unset.like(vm, args, 1),
    ),
    function(
        "zeros_like(a, dtype=None, order='K', subok=True, shape=None)",
        "`zeros` with another array's shape and dtype.",
        |vm, args| Contents::Zeros.like(vm, args, 1),
    ),
    function(
        "ones_like(a, dtype=None, order='K', subok=True, shape=None)",
        "`ones` with another array's shape and dtype.",
        |vm, args| Contents::ones()?.like(vm, args, 1),
    ),
    function(
        "full_like(a, fill_value, dtype=None, order='K', subok=True, shape=None)",
        "`full` with another array's shape and dtype.",
        |vm, args| {
            let (prototype, value, dtype): (Array, Value, Option<DType>) = args.unpack(vm)?;
            Contents::Values(fill_values(vm, &value, dtype.or(Some(prototype.dtype())))?).like(vm, args, 2)
        },
    ),
    function(
        "arange(start=None, stop=None, step=None, dtype=None)",
        "Evenly spaced values, up to but without `stop`.",
        arange,
    ),
    function(
        "frombuffer(buffer, dtype=None, count=-1, offset=0)",
        "An array over the bytes of another object.",
        from_buffer,
    ),
];

/// `copy` is always, never, or with `None` only if need be.
fn convert(vm: &mut Vm, value: &Value, dtype: Option<DType>, order: Order, copy: Option<bool>) -> Result<Value> {
    let object = value.downcast_rc::<ArrayObject>();
    let array = as_array_of(vm, value, dtype)?;
    let (is_shared, must_move) = match (&object, value) {
        (Some(object), _) => (object.borrow().dtype() == array.dtype(), !object.flavour.on_host),
        (None, value) => (matches!(value, Value::Object(_) | Value::Instance(_)), false),
    };
    let must_copy = !order.describes(&array) || is_shared && (must_move || copy == Some(true));
    if copy == Some(false) && (must_copy || !is_shared) {
        return Err(Error::value_error("Unable to avoid copy while creating an array as requested."));
    }
    Ok(match object.filter(|_| is_shared) {
        _ if must_copy => order.copy(&array, array.dtype())?.into(),
        Some(object) if object.is(&NUMPY_FLAVOUR) => value.clone(),
        Some(object) => Value::object(object.view(array, &NUMPY_FLAVOUR)),
        None => array.into(),
    })
}

fn arange(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (start, stop) = match (args.given(0), args.given(1)) {
        (start, Some(stop)) => (start.cloned().unwrap_or(Value::Int(0)), stop.clone()),
        (Some(stop), None) => (Value::Int(0), stop.clone()),
        (None, None) => return Err(Error::type_error("arange() requires stop to be specified.")),
    };
    let mut bounds = [start, stop, args.given(2).cloned().unwrap_or(Value::Int(1))];
    let mut natural = DType::Int64;
    for bound in &mut bounds {
        let is_whole = Operand::from_value(vm, bound)?.dtype().kind() < Kind::Float;
        let float = vm.float(bound)?;
        if is_whole {
            *bound = vm.call(&(&classes::INT).into(), [bound.clone()])?;
        // As in NumPy, a float32 bound has the length worked out in float32.
        } else if super::scalar_of(bound).is_none() {
            *bound = float.into();
        }
        natural = if is_whole { natural } else { DType::Float64 };
    }
    let dtype = args.get::<Option<DType>>(vm, 3)?.unwrap_or(natural);
    let [start, stop, step] = &bounds;
    let span = vm.binary(BinaryOperator::Subtract, stop, start)?;
    let steps = vm.binary(BinaryOperator::Divide, &span, step)?;
    let count = match vm.float(&steps)?.ceil() {
        count if count.is_nan() => return Err(Error::value_error("arange: cannot compute length")),
        // A step so long that the quotient vanishes still leaves the start.
        count if count.to_bits() == 0 => vm.truth(&span)?.into(),
        count => count as usize,
    };
    // As in NumPy, the first two values are rounded to the dtype, and set the spacing of the rest.
    let next = if count > 1 { vm.binary(BinaryOperator::Add, start, step)? } else { start.clone() };
    let (Some(first), Some(second)) = (scalar_as(vm, start, dtype)?, scalar_as(vm, &next, dtype)?) else {
        return Err(Error::expected("a number", start));
    };
    Ok(progression(first, second, count)?.into())
}

fn progression(first: Scalar, second: Scalar, count: usize) -> array::Result<Array> {
    let dtype = first.dtype();
    let (start, next) = (first.to_f64(), second.to_f64());
    match (first.to_integer(), second.to_integer()) {
        (Some(start), Some(next)) => Array::generate(dtype, &[count], |done, chunk: &mut [i64]| {
            let (start, step) = (start as i64, (next - start) as i64);
            (done as i64..).zip(chunk).for_each(|(index, slot)| *slot = start.wrapping_add(index.wrapping_mul(step)));
        }),
        _ if dtype.real() == DType::Float64 => Array::generate(dtype, &[count], |done, chunk: &mut [f64]| {
            (done as i64..).zip(chunk).for_each(|(index, slot)| *slot = start + index as f64 * (next - start));
        }),
        _ => Array::generate(dtype, &[count], |done, chunk: &mut [f32]| {
            let (start, step) = (start as f32, next as f32 - start as f32);
            (done as i64..).zip(chunk).for_each(|(index, slot)| *slot = start + index as f32 * step);
        }),
    }
}

/// An array over another object's bytes, which are read-only if that is a `bytes`.
fn borrowed(array: Array, owner: &Value) -> Value {
    let object = Rc::new(ArrayObject::new(array, &NUMPY_FLAVOUR));
    object.writeable.set(!matches!(owner.plain(), Value::Bytes(_)));
    object.into()
}

fn from_buffer(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (owner, dtype, count, offset): (Value, DType, i64, usize) = args.unpack(vm)?;
    let buffer = vm.buffer(&owner)?;
    let room = buffer.len.checked_sub(offset).ok_or_else(|| {
        Error::value_error(format!("offset must be non-negative and no greater than buffer length ({})", buffer.len))
    })?;
    let count = match usize::try_from(count) {
        Ok(count) if count <= room / dtype.size() => count,
        Err(_) if count < 0 && room.is_multiple_of(dtype.size()) => room / dtype.size(),
        Err(_) if count < 0 => return Err(Error::value_error("buffer size must be a multiple of element size")),
        _ => return Err(Error::value_error("buffer is smaller than requested size")),
    };
    let (mut storage, mut start) = (buffer.storage, buffer.offset + offset);
    // Nothing can tell a copy of immutable bytes from a view, so those may start anywhere.
    if let Value::Bytes(bytes) = owner.plain() {
        (storage, start) = (Storage::from_bytes(&bytes[offset..], MemoryKind::Plain)?, 0);
    }
    Ok(borrowed(Array::from_parts(storage, dtype, start, vec![count], vec![dtype.size() as isize])?, &owner))
}

pub(super) fn construct(vm: &mut Vm, args: &Args) -> Result<Value> {
    let (Shape(shape), dtype, owner, offset): (_, DType, Value, usize) = args.unpack(vm)?;
    let order: Order = args.get(vm, 5)?;
    if owner.is_none() {
        if args.given(4).is_some() {
            return Err(Error::unsupported("`strides=` without `buffer=` is not supported")
                .help("pass `order='F'`, or make a view with `np.lib.stride_tricks.as_strided`"));
        }
        return Contents::Unset.make(dtype, &shape, order);
    }
    let buffer = vm.buffer(&owner)?;
    let strides = strides_argument(vm, &args[4], &shape, dtype, order, 1)?;
    let array = Array::from_parts(buffer.storage, dtype, buffer.offset.saturating_add(offset), shape, strides)?;
    if array.byte_range().start < buffer.offset || array.byte_range().end > buffer.offset + buffer.len {
        return Err(Error::type_error("buffer is too small for requested array"));
    }
    Ok(borrowed(array, &owner))
}

/// Byte strides: those given, which count in `unit` bytes, or else those of `order`.
pub fn strides_argument(
    vm: &mut Vm,
    value: &Value,
    shape: &[usize],
    dtype: DType,
    order: Order,
    unit: usize,
) -> Result<Vec<isize>> {
    if !value.is_none() {
        let in_bytes = |stride: i64| isize::try_from(stride).ok()?.checked_mul(unit as isize);
        let strides: Option<_> = integers(vm, value)?.into_iter().map(in_bytes).collect();
        return strides.ok_or_else(|| Error::value_error("a stride is too large"));
    }
    if order != Order::Fortran {
        return Ok(array::shape::c_strides(shape, dtype.size()));
    }
    let reversed: Vec<usize> = shape.iter().rev().copied().collect();
    Ok(array::shape::c_strides(&reversed, dtype.size()).into_iter().rev().collect())
}
