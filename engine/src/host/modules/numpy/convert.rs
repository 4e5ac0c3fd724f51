//! From Python values to arrays, scalars, shapes and axes.

use num_traits::ToPrimitive;

use super::dtype::numbers_only;
use super::ndarray::ArrayObject;
use super::scalar::{ScalarObject, python_number};
use super::{AXIS_ERROR, COMPLEX_WARNING};
use crate::array::shape::{checked_size, resolve_axis, show_tuple};
use crate::array::ufunc::casts_within_kind;
use crate::array::{self, Array, Mistake};
use crate::host::{Error, FromValue, Result, Value, Vm, classes};
use crate::scalar::{DType, Kind, Scalar};
use crate::source::{Code, Diagnostic, Span, limits};

impl From<array::Error> for Error {
    fn from(error: array::Error) -> Self {
        match error {
            array::Error::Pending(pending) => pending.into(),
            array::Error::Refused(diagnostic) => diagnostic.into(),
            array::Error::Invalid(mistake, message) => {
                let class = match mistake {
                    Mistake::Value => &classes::VALUE_ERROR,
                    Mistake::Type => &classes::TYPE_ERROR,
                    Mistake::Index => &classes::INDEX_ERROR,
                    Mistake::Axis => &AXIS_ERROR,
                };
                Error::new(class, message)
            }
        }
    }
}

/// Anything array-like. An array object of any flavour gives its own elements, not a copy.
impl FromValue for Array {
    fn from_value(vm: &mut Vm, value: &Value) -> Result<Self> {
        as_array_of(vm, value, None)
    }
}

/// The extents of a new array: one integer, or several.
pub struct Shape(pub Vec<usize>);

impl FromValue for Shape {
    fn from_value(vm: &mut Vm, value: &Value) -> Result<Self> {
        let extent = |extent: i64| match usize::try_from(extent) {
            Ok(extent) => Ok(extent),
            Err(_) if extent < 0 => Err(Error::value_error("negative dimensions are not allowed")),
            Err(_) => Err(Error::limit(format!("an axis of {extent} elements is too long"))),
        };
        integers(vm, value)?.into_iter().map(extent).collect::<Result<_>>().map(Shape)
    }
}

/// One integer, or a sequence of them.
pub fn integers(vm: &mut Vm, value: &Value) -> Result<Vec<i64>> {
    let is_single = match value.downcast::<ArrayObject>() {
        Some(object) => object.borrow().ndim() == 0,
        None => !vm.is_iterable(value),
    };
    if is_single { Ok(vec![vm.int(value)?]) } else { Vec::from_value(vm, value) }
}

/// The axes that an `axis` argument names: all of them for `None`.
pub fn axes(vm: &mut Vm, value: &Value, ndim: usize) -> Result<Vec<usize>> {
    if value.is_none() {
        return Ok((0..ndim).collect());
    }
    let mut axes = Vec::new();
    for axis in integers(vm, value)? {
        let axis = resolve_axis(axis, ndim)?;
        if axes.contains(&axis) {
            return Err(Error::value_error("duplicate value in 'axis'"));
        }
        axes.push(axis);
    }
    Ok(axes)
}

/// The array and one of its axes; for `None`, the flattened array and its only axis.
pub fn along(array: Array, axis: Option<i64>) -> Result<(Array, usize)> {
    let array = if axis.is_none() || array.ndim() == 0 { array.flatten()? } else { array };
    let axis = resolve_axis(axis.unwrap_or(0), array.ndim())?;
    Ok((array, axis))
}

/// A Python number in the dtype that NumPy gives it when it stands alone.
fn default_scalar(value: &Value) -> Option<Scalar> {
    Some(match value.plain() {
        Value::Bool(flag) => (*flag).into(),
        Value::Int(integer) => (*integer).into(),
        Value::BigInt(integer) => {
            integer.to_u64().map_or_else(|| integer.to_f64().map(Scalar::from), |fits| Some(fits.into()))?
        }
        Value::Float(float) => (*float).into(),
        Value::Complex(complex) => (*complex).into(),
        _ => return None,
    })
}

/// One number as an element of `dtype`, refused if it does not fit. `None` if the value is not one number.
pub fn scalar_as(vm: &mut Vm, value: &Value, dtype: DType) -> Result<Option<Scalar>> {
    let out_of_bounds = |shown: &dyn std::fmt::Display| {
        Error::overflow_error(format!("Python integer {shown} out of bounds for {dtype}"))
    };
    if let Some(&ScalarObject(scalar)) = value.downcast() {
        if scalar.dtype() == dtype {
            return Ok(Some(scalar));
        }
        // NumPy checks its own scalars only on their way to a signed type.
        if dtype.is_signed() && !scalar.dtype().is_complex() {
            return scalar_as(vm, &python_number(scalar), dtype);
        }
        warn_of_lost_parts(vm, scalar.dtype(), dtype)?;
        let wraps = scalar.dtype().is_float() && dtype.is_unsigned() && scalar.to_f64() < 0.0;
        return Ok(Some(if wraps { scalar.cast(DType::Int64) } else { scalar }.cast(dtype)));
    }
    let scalar = match value.plain() {
        Value::Str(_) | Value::None if dtype == DType::Bool => vm.truth(value)?.into(),
        Value::Str(_) => {
            let parse = if dtype.is_integer() {
                &classes::INT
            } else if dtype.is_complex() {
                &classes::COMPLEX
            } else {
                &classes::FLOAT
            };
            let number = vm.call(&parse.into(), [value.clone()])?;
            return scalar_as(vm, &number, dtype);
        }
        Value::None if dtype.kind() >= Kind::Float => f64::NAN.into(),
        Value::BigInt(integer) if dtype.is_integer() && integer.to_u64().is_none() => {
            return Err(out_of_bounds(integer));
        }
        Value::Complex(_) if !dtype.is_complex() && dtype != DType::Bool => {
            let target = if dtype.is_integer() { "int" } else { "float" };
            return Err(Error::type_error(format!(
                "{target}() argument must be a string or a real number, not 'complex'"
            )));
        }
        Value::Float(float) if dtype.is_integer() && float.is_nan() => {
            return Err(Error::value_error("cannot convert float NaN to integer"));
        }
        Value::Float(float) if dtype.is_integer() && float.is_infinite() => {
            return Err(Error::overflow_error("cannot convert float infinity to integer"));
        }
        other => match default_scalar(other) {
            Some(scalar) => scalar,
            None => return Ok(None),
        },
    };
    if dtype.is_integer() {
        let whole = scalar.to_integer().unwrap_or_else(|| scalar.to_f64() as i128);
        let (least, greatest) = dtype.integer_range();
        if !(least..=greatest).contains(&whole) {
            return Err(out_of_bounds(&whole));
        }
    }
    Ok(Some(scalar.cast(dtype)))
}

pub fn warn_of_lost_parts(vm: &mut Vm, from: DType, to: DType) -> Result<()> {
    if from.is_complex() && !to.is_complex() && to != DType::Bool {
        vm.warn(&COMPLEX_WARNING, "Casting complex values to real discards the imaginary part")?;
    }
    Ok(())
}

/// For a call that has a result here, and would end the program under the real library.
pub fn warn_of_refusal(vm: &mut Vm, what: &str) {
    vm.report(Diagnostic::warning(Code::Value, Span::NONE, format!("this runs here, but NumPy refuses {what}")));
}

/// The same, if `from` is of a higher kind than `to`.
pub fn warn_of_narrowing(vm: &mut Vm, from: DType, to: DType) {
    if !casts_within_kind(from, to) {
        warn_of_refusal(vm, &format!("to store {from} values as {to}"));
    }
}

/// `np.asarray(value, dtype)`, except that an array on a device is not copied either.
pub fn as_array_of(vm: &mut Vm, value: &Value, dtype: Option<DType>) -> Result<Array> {
    match Part::of(vm, value)? {
        Part::Array(array) => match dtype.filter(|&dtype| dtype != array.dtype()) {
            Some(dtype) => cast(vm, &array, dtype),
            None => Ok(array),
        },
        whole => Nest::gather(vm, whole)?.build(vm, dtype),
    }
}

/// A copy as `dtype` that keeps Fortran order.
pub fn cast(vm: &mut Vm, array: &Array, dtype: DType) -> Result<Array> {
    let copy =
        if array.is_column_major() { array.transpose().copy_as(dtype)?.transpose() } else { array.copy_as(dtype)? };
    warn_of_lost_parts(vm, array.dtype(), dtype)?;
    Ok(copy)
}

/// Whether an object of some other library, or of the program's own class, stands for several numbers.
pub fn converts_to_array(vm: &mut Vm, value: &Value) -> Result<bool> {
    let mut has = |name| vm.find_attribute(value, name).map(|found| found.is_some());
    Ok(match value.plain() {
        Value::Object(object) => has("__array__")? || matches!(object.buffer(), Ok(Some(_))),
        // With either of these a class keeps its own operators.
        Value::Instance(_) if has("__array_ufunc__")? || has("__array_priority__")? => false,
        Value::Instance(_) => has("__array__")? || has("__len__")? && has("__getitem__")? && !has("keys")?,
        _ => false,
    })
}

/// One node of a nested sequence.
enum Part {
    Element(Value),
    Array(Array),
    Sequence(Vec<Value>),
}

impl Part {
    fn of(vm: &mut Vm, value: &Value) -> Result<Self> {
        if let Some(object) = value.downcast::<ArrayObject>() {
            return Ok(Self::Array(object.array()));
        }
        Ok(match value.plain() {
            Value::List(list) => Self::Sequence(list.to_vec()),
            Value::Tuple(items) => Self::Sequence(items.to_vec()),
            Value::Range(range) => {
                let count = usize::try_from(range.count()).unwrap_or(usize::MAX);
                Self::Array(Array::build(&[count], |slots: &mut [i64]| {
                    slots.iter_mut().zip(range.values()).for_each(|(slot, value)| *slot = value);
                })?)
            }
            Value::Object(object) if object.class().find("__array__").is_some() => Self::of_instance(vm, value)?,
            Value::Object(object) if object.number()?.is_none() => match object.buffer()? {
                Some(buffer) => {
                    let (dtype, size) = (buffer.dtype, buffer.dtype.size());
                    let (shape, strides) = (vec![buffer.len / size], vec![size as isize]);
                    Self::Array(Array::from_parts(buffer.storage, dtype, buffer.offset, shape, strides)?)
                }
                None if object.length()?.is_some() => Self::Sequence(vm.collect(value)?),
                None => Self::Element(value.clone()),
            },
            Value::Instance(_) => Self::of_instance(vm, value)?,
            _ => Self::Element(value.clone()),
        })
    }

    fn of_instance(vm: &mut Vm, value: &Value) -> Result<Self> {
        if let Some(method) = vm.find_attribute(value, "__array__")? {
            let array = vm.call(&method, [])?;
            let object = array.downcast::<ArrayObject>();
            return object.map(|object| Self::Array(object.array())).ok_or_else(|| Error::expected("an array", &array));
        }
        let is_sequence = vm.find_attribute(value, "__len__")?.is_some() && vm.is_iterable(value);
        Ok(if is_sequence { Self::Sequence(vm.collect(value)?) } else { Self::Element(value.clone()) })
    }
}

/// The leaves of a nested sequence, in C order.
#[derive(Default)]
struct Nest {
    shape: Vec<usize>,
    /// Whether a leaf has fixed the number of axes.
    complete: bool,
    leaves: Vec<Part>,
}

impl Nest {
    fn gather(vm: &mut Vm, whole: Part) -> Result<Self> {
        let mut nest = Self::default();
        nest.visit(vm, whole, 0)?;
        Ok(nest)
    }

    fn visit(&mut self, vm: &mut Vm, part: Part, depth: usize) -> Result<()> {
        let items = match part {
            Part::Sequence(items) if !items.is_empty() => items,
            Part::Sequence(_) => return self.close(&[0], depth),
            Part::Array(ref array) => return self.close(array.shape(), depth).map(|()| self.leaves.push(part)),
            Part::Element(_) => return self.close(&[], depth).map(|()| self.leaves.push(part)),
        };
        if !self.complete {
            self.shape.push(items.len());
            Error::check_items(checked_size(&self.shape, 1)?)?;
        } else if self.shape.get(depth) != Some(&items.len()) {
            return Err(self.ragged(depth));
        }
        // `checked_size` keeps the depth within the limit on axes.
        debug_assert!(depth < limits::ARRAY_AXES);
        items.iter().try_for_each(|item| Part::of(vm, item).and_then(|part| self.visit(vm, part, depth + 1)))
    }

    fn close(&mut self, rest: &[usize], depth: usize) -> Result<()> {
        if !std::mem::replace(&mut self.complete, true) {
            self.shape.extend(rest);
        }
        let expected = &self.shape[depth..];
        let agreeing = expected.iter().zip(rest).take_while(|(a, b)| a == b).count();
        if expected == rest { Ok(()) } else { Err(self.ragged(depth + agreeing)) }
    }

    fn ragged(&self, depth: usize) -> Error {
        Error::value_error(format!(
            "setting an array element with a sequence. The requested array has an inhomogeneous shape after {depth} \
             dimensions. The detected shape was {} + inhomogeneous part.",
            show_tuple(&self.shape[..depth])
        ))
    }

    fn natural_type(&self) -> Result<DType> {
        let mut common = None;
        for leaf in &self.leaves {
            let dtype = match leaf {
                Part::Array(array) => array.dtype(),
                Part::Element(Value::BigInt(integer)) if integer.to_u64().is_none() => {
                    return Err(numbers_only("integers of more than 64 bits").help("pass `dtype=float`, or use a list"));
                }
                Part::Element(value) => Operand::number(value).ok_or_else(|| not_a_number(value))?.dtype(),
                Part::Sequence(_) => continue,
            };
            common =
                Some(common.map_or(dtype, |common: DType| if common == dtype { dtype } else { common.promote(dtype) }));
        }
        Ok(common.unwrap_or(DType::Float64))
    }

    fn build(self, vm: &mut Vm, dtype: Option<DType>) -> Result<Array> {
        let dtype = dtype.map_or_else(|| self.natural_type(), Ok)?;
        let array = Array::zeros(dtype, &self.shape)?;
        let flat = array.flatten()?;
        let mut done = 0;
        for leaf in &self.leaves {
            match leaf {
                Part::Element(value) => {
                    let scalar = scalar_as(vm, value, dtype)?.ok_or_else(|| not_a_number(value))?;
                    array.set_at(done * dtype.size(), scalar)?;
                    done += 1;
                }
                Part::Array(part) => {
                    flat.slice_axis(0, array::Steps::range(done, part.size())).reshape(part.shape())?.assign(part)?;
                    done += part.size();
                }
                Part::Sequence(_) => {}
            }
        }
        Ok(array)
    }
}

fn not_a_number(value: &Value) -> Error {
    let error = numbers_only(&format!("arrays of `{}`", value.type_name()));
    match value.plain() {
        Value::Str(_) | Value::None => error.help("keep such items in a list, or pass `dtype=float` to convert them"),
        _ => error.help("if it yields numbers, put `list(...)` around it"),
    }
}

/// An operand of arithmetic.
pub enum Operand {
    /// A Python number, which takes the dtype of the other operands if that is of its kind.
    Weak(Scalar, Value),
    Scalar(Scalar),
    Array(Array),
}

impl Operand {
    /// A Python number or a NumPy scalar.
    pub fn number(value: &Value) -> Option<Self> {
        match default_scalar(value) {
            Some(scalar) => Some(Self::Weak(scalar, value.clone())),
            None => value.downcast::<ScalarObject>().map(|object| Self::Scalar(object.0)),
        }
    }

    pub fn dtype(&self) -> DType {
        match self {
            Self::Weak(_, Value::BigInt(_)) if self.is_huge() => DType::Int64,
            Self::Weak(scalar, _) | Self::Scalar(scalar) => scalar.dtype(),
            Self::Array(array) => array.dtype(),
        }
    }

    /// Whether it is a Python integer that no dtype holds.
    pub fn is_huge(&self) -> bool {
        matches!(self, Self::Weak(scalar, Value::BigInt(_)) if scalar.dtype().is_float())
    }

    /// Gives a Python number the dtype `common`.
    pub fn settle(&mut self, vm: &mut Vm, common: DType) -> Result<()> {
        if let Self::Weak(scalar, value) = self {
            *self = Self::Scalar(scalar_as(vm, value, common)?.unwrap_or(*scalar));
        }
        Ok(())
    }

    pub fn to_array(&self) -> Result<Array> {
        Ok(match self {
            Self::Weak(scalar, _) | Self::Scalar(scalar) => Array::from_scalar(*scalar)?,
            Self::Array(array) => array.clone(),
        })
    }
}

impl FromValue for Operand {
    fn from_value(vm: &mut Vm, value: &Value) -> Result<Self> {
        Self::number(value).map_or_else(|| Array::from_value(vm, value).map(Self::Array), Ok)
    }
}

/// `np.result_type`.
pub fn common_type(operands: &[Operand]) -> DType {
    let is_weak = |operand: &&Operand| matches!(operand, Operand::Weak(..));
    let weak = operands.iter().filter(is_weak).map(Operand::dtype).max_by_key(|dtype| dtype.kind());
    let strong = operands.iter().filter(|operand| !is_weak(operand)).map(Operand::dtype).reduce(DType::promote);
    match (strong, weak) {
        (Some(strong), Some(weak)) if weak.is_integer() && strong.is_integer() || weak.kind() <= strong.kind() => {
            strong
        }
        (Some(strong), Some(weak)) if weak.is_complex() && strong.is_float() => strong.promote(DType::Complex64),
        (_, Some(dtype)) | (Some(dtype), None) => dtype,
        (None, None) => DType::Float64,
    }
}
