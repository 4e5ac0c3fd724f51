//! NumPy's scalars, such as `np.float32(1.5)`, and their classes.

use std::rc::Rc;

use super::convert::{as_array_of, scalar_as};
use super::members::{ELEMENT_ROWS, LAYOUT_ROWS, VALUE_ROWS, VIEW_ROWS};
use super::ndarray::array_or_scalar;
use super::{operators, printing};
use crate::array::Array;
use crate::host::{Args, Class, Error, Member, NativeClass, Object, Result, Side, Value, Vm, classes, method};
use crate::scalar::{DType, Kind, Scalar};
use crate::syntax::{BinaryOperator, CompareOperator, UnaryOperator};

pub struct ScalarObject(pub Scalar);

/// A NumPy scalar.
impl From<Scalar> for Value {
    fn from(scalar: Scalar) -> Self {
        Value::object(ScalarObject(scalar))
    }
}

/// The value of a NumPy scalar.
pub fn scalar_of(value: &Value) -> Option<Scalar> {
    value.downcast::<ScalarObject>().map(|object| object.0)
}

/// `scalar.item()`: the plain Python number.
pub fn python_number(scalar: Scalar) -> Value {
    match scalar.dtype().kind() {
        Kind::Bool => scalar.is_true().into(),
        Kind::Signed | Kind::Unsigned => scalar.to_integer().into(),
        Kind::Float => scalar.to_f64().into(),
        Kind::Complex => scalar.to_complex().into(),
    }
}

static SCALAR_ROWS: &[Member] = &[
    method("__round__(ndigits=None)", "", |vm, args| match args.given(0) {
        Some(digits) => vm.call_method(&args.receiver, "round", [digits.clone()]),
        None => vm.call_path("builtins.round", [python_number(args.this::<ScalarObject>()?.0)]),
    }),
    method("is_integer()", "Whether the value is a whole number.", |_, args| {
        Ok((args.this::<ScalarObject>()?.0.to_f64().fract() == 0.0).into())
    }),
];

pub static GENERIC: NativeClass = NativeClass::new(
    "numpy.generic",
    "Any NumPy scalar.",
    &[SCALAR_ROWS, LAYOUT_ROWS, VIEW_ROWS, VALUE_ROWS, ELEMENT_ROWS],
);

macro_rules! abstract_classes {
    ($($item:ident $name:literal $base:ident $doc:literal;)*) => {$(
        pub static $item: NativeClass = NativeClass::new(concat!("numpy.", $name), $doc, &[]).extends(&[&$base]);
    )*};
}

abstract_classes! {
    NUMBER "number" GENERIC "Any NumPy scalar but a bool.";
    INTEGER "integer" NUMBER "Any NumPy integer.";
    SIGNED_INTEGER "signedinteger" INTEGER "Any signed NumPy integer.";
    UNSIGNED_INTEGER "unsignedinteger" INTEGER "Any unsigned NumPy integer.";
    INEXACT "inexact" NUMBER "Any NumPy float or complex number.";
    FLOATING "floating" INEXACT "Any NumPy float.";
    COMPLEX_FLOATING "complexfloating" INEXACT "Any NumPy complex number.";
}

macro_rules! scalar_classes {
    ($($dtype:ident $item:ident $name:literal ($($base:expr),+) $doc:literal;)*) => {
        $(static $item: NativeClass = NativeClass::new(concat!("numpy.", $name), $doc, &[])
            .extends(&[$(&$base),+])
            .constructor(concat!($name, "(value=0)"), construct);)*

        pub(super) static CLASS_ROWS: &[Member] = &[$(crate::host::class($name, &$item)),*];

        /// `np.float32` and its kin.
        pub fn scalar_class(dtype: DType) -> &'static NativeClass {
            match dtype {
                $(DType::$dtype => &$item,)*
            }
        }
    };
}

scalar_classes! {
    Bool BOOL "bool" (GENERIC) "True or false, in one byte.";
    Int8 INT8 "int8" (SIGNED_INTEGER) "An 8-bit signed integer.";
    Int16 INT16 "int16" (SIGNED_INTEGER) "A 16-bit signed integer.";
    Int32 INT32 "int32" (SIGNED_INTEGER) "A 32-bit signed integer.";
    Int64 INT64 "int64" (SIGNED_INTEGER) "A 64-bit signed integer.";
    UInt8 UINT8 "uint8" (UNSIGNED_INTEGER) "An 8-bit unsigned integer.";
    UInt16 UINT16 "uint16" (UNSIGNED_INTEGER) "A 16-bit unsigned integer.";
    UInt32 UINT32 "uint32" (UNSIGNED_INTEGER) "A 32-bit unsigned integer.";
    UInt64 UINT64 "uint64" (UNSIGNED_INTEGER) "A 64-bit unsigned integer.";
    Float16 FLOAT16 "float16" (FLOATING) "A 16-bit float.";
    Float32 FLOAT32 "float32" (FLOATING) "A 32-bit float.";
    Float64 FLOAT64 "float64" (FLOATING, classes::FLOAT) "A 64-bit float.";
    Complex64 COMPLEX64 "complex64" (COMPLEX_FLOATING) "A complex number of two 32-bit floats.";
    Complex128 COMPLEX128 "complex128" (COMPLEX_FLOATING, classes::COMPLEX) "A complex number of two 64-bit floats.";
}

/// The dtype whose scalars have this class.
pub fn dtype_of_class(class: &NativeClass) -> Option<DType> {
    DType::ALL.into_iter().find(|&dtype| scalar_class(dtype).is(class))
}

fn construct(vm: &mut Vm, args: &Args) -> Result<Value> {
    let dtype = if let Value::Class(Class::Native(class)) = &args.receiver { dtype_of_class(class) } else { None };
    let dtype = dtype.ok_or_else(|| Error::unsupported("a class cannot extend a NumPy scalar type"))?;
    match (args[0].downcast::<ScalarObject>(), scalar_as(vm, &args[0], dtype)) {
        (Some(scalar), _) => array_or_scalar(Array::from_scalar(scalar.0)?.copy_as(dtype)?),
        (None, Ok(Some(scalar))) => Ok(scalar.into()),
        (None, Ok(None)) => array_or_scalar(as_array_of(vm, &args[0], Some(dtype))?),
        (None, Err(error)) => Err(error),
    }
}

/// The arithmetic of a loop over elements: one common dtype, and a result that needs no warning.
fn quick_arithmetic(this: Scalar, op: BinaryOperator, other: &Value, side: Side) -> Option<Scalar> {
    let dtype = this.dtype();
    let other = match *other {
        Value::Int(integer) if integer.unsigned_abs() < 1 << f32::MANTISSA_DIGITS => Scalar::from(integer).cast(dtype),
        Value::Float(float) if dtype.is_float() => {
            Some(Scalar::from(float).cast(dtype)).filter(|x| x.to_f64().is_finite())?
        }
        _ => scalar_of(other).filter(|other| other.dtype() == dtype)?,
    };
    let (left, right) = if side == Side::Right { (other, this) } else { (this, other) };
    let exact: Scalar = match (dtype, op) {
        (DType::Int32 | DType::Int64, _) => {
            let (a, b) = (left.to_integer()?, right.to_integer()?);
            let result = match op {
                BinaryOperator::Add => a + b,
                BinaryOperator::Subtract => a - b,
                BinaryOperator::Multiply => a * b,
                _ => return None,
            };
            return Some(Scalar::from(result as i64).cast(dtype)).filter(|narrow| narrow.to_integer() == Some(result));
        }
        // For these four, rounding to float64 and then to float32 is the same as rounding once.
        (DType::Float32 | DType::Float64, BinaryOperator::Add) => (left.to_f64() + right.to_f64()).into(),
        (DType::Float32 | DType::Float64, BinaryOperator::Subtract) => (left.to_f64() - right.to_f64()).into(),
        (DType::Float32 | DType::Float64, BinaryOperator::Multiply) => (left.to_f64() * right.to_f64()).into(),
        (DType::Float32 | DType::Float64, BinaryOperator::Divide) => (left.to_f64() / right.to_f64()).into(),
        _ => return None,
    };
    Some(exact.cast(dtype)).filter(|result| result.to_f64().is_finite())
}

impl Object for ScalarObject {
    fn overhead_bytes(&self) -> usize {
        size_of::<Self>() + 16
    }

    fn class(&self) -> &'static NativeClass {
        scalar_class(self.0.dtype())
    }

    fn singleton_name(&self) -> Option<&'static str> {
        (self.0.dtype() == DType::Bool).then(|| if self.0.is_true() { "True_" } else { "False_" })
    }

    fn item(self: Rc<Self>, vm: &mut Vm, index: &Value) -> Result<Value> {
        match vm.item(&Array::from_scalar(self.0)?.into(), index) {
            Err(error) if error.is(&classes::INDEX_ERROR) => {
                Err(Error::index_error("invalid index to scalar variable."))
            }
            other => other,
        }
    }

    fn unary(self: Rc<Self>, vm: &mut Vm, op: UnaryOperator) -> Result<Option<Value>> {
        operators::unary(vm, self.into(), op)
    }

    fn binary(self: Rc<Self>, vm: &mut Vm, op: BinaryOperator, other: &Value, side: Side) -> Result<Option<Value>> {
        if let Some(result) = quick_arithmetic(self.0, op, other, side) {
            return Ok(Some(result.into()));
        }
        // `[0] * np.int64(3)` repeats the list.
        let repeats = op == BinaryOperator::Multiply && matches!(other, Value::List(_) | Value::Tuple(_));
        if repeats && self.0.dtype().is_integer() {
            return vm.binary(op, other, &python_number(self.0)).map(Some);
        }
        operators::binary(vm, self.into(), op, other, if side == Side::InPlace { Side::Left } else { side })
    }

    fn compare(self: Rc<Self>, vm: &mut Vm, op: CompareOperator, other: &Value) -> Result<Option<Value>> {
        operators::compare(vm, self.into(), op, other)
    }

    fn truth(&self) -> Result<Option<bool>> {
        Ok(Some(self.0.is_true()))
    }

    fn number(&self) -> Result<Option<Value>> {
        Ok(Some(python_number(self.0)))
    }

    fn hash_key(&self) -> Result<Option<Value>> {
        self.number()
    }

    fn formatted_as(&self) -> Option<Value> {
        Some(python_number(self.0))
    }

    fn repr(self: Rc<Self>, vm: &mut Vm) -> Result<String> {
        Ok(printing::scalar_repr(vm, self.0))
    }

    fn str(self: Rc<Self>, _: &mut Vm) -> Result<String> {
        Ok(crate::array::format::scalar_text(self.0))
    }
}
