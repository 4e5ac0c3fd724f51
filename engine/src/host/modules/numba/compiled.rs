//! Where a function under `njit` differs from plain Python. It is interpreted, with the integers of a kernel.

use super::kernel::{array_of, number_of};
use super::types::element_type;
use crate::front::python::{ArgumentType, DeclaredType, Signature};
use crate::host::Value;
use crate::host::modules::numpy::{python_number, scalar_of};
use crate::scalar::{BinaryOp, DType, Scalar};
use crate::source::{Code, Diagnostic, Span};
use crate::syntax::BinaryOperator;

/// An operation on two integers, in 64 bits. `None` leaves it to Python, which also raises the errors.
pub fn integer_operation(op: BinaryOperator, left: &Value, right: &Value) -> Option<Value> {
    let (left, right) = (number_of(left)?, number_of(right)?);
    let (a, b) = (left.0.to_integer()?, right.0.to_integer()?);
    let on_bools = left.0.dtype() == DType::Bool && right.0.dtype() == DType::Bool;
    let stays_unsigned = |(this, _): (Scalar, bool), (other, weak): (Scalar, bool)| {
        this.dtype() == DType::UInt64 && (weak || other.dtype() == DType::Bool)
    };
    let is_unsigned = match op {
        BinaryOperator::ShiftLeft | BinaryOperator::ShiftRight if left.0.dtype() == DType::UInt64 => true,
        _ if left.0.dtype().is_unsigned() && right.0.dtype().is_unsigned() => true,
        _ => stays_unsigned(left, right) || stays_unsigned(right, left),
    };
    let dtype = if is_unsigned { DType::UInt64 } else { DType::Int64 };
    let apply = |op: BinaryOp| op.eval(dtype, a as u64, b as u64);
    let bits = match op {
        BinaryOperator::Add => apply(BinaryOp::Add),
        BinaryOperator::Subtract => apply(BinaryOp::Sub),
        BinaryOperator::Multiply => apply(BinaryOp::Mul),
        BinaryOperator::FloorDivide if b != 0 => apply(BinaryOp::FloorDiv),
        BinaryOperator::Modulo if b != 0 => apply(BinaryOp::FloorMod),
        BinaryOperator::ShiftLeft => apply(BinaryOp::Shl),
        BinaryOperator::ShiftRight => apply(BinaryOp::Shr),
        BinaryOperator::BitAnd if !on_bools => apply(BinaryOp::And),
        BinaryOperator::BitOr if !on_bools => apply(BinaryOp::Or),
        BinaryOperator::BitXor if !on_bools => apply(BinaryOp::Xor),
        BinaryOperator::Power => (a as u64).wrapping_pow(u32::try_from(b).ok()?),
        _ => return None,
    };
    let result = Scalar::from_bits(dtype, bits);
    Some(if left.1 && right.1 { python_number(result) } else { result.into() })
}

/// Numba widens the elements of an array expression, which here has NumPy's type.
pub fn narrow_array_warning(op: BinaryOperator, operands: [&Value; 2]) -> Option<Diagnostic> {
    use BinaryOperator::{Add, Multiply, Power, ShiftLeft, Subtract};
    let is_narrow = |dtype: DType| dtype.is_integer() && dtype.size() <= 2;
    let dtype = operands.into_iter().find_map(array_of)?.dtype();
    let stays_narrow =
        |value: &Value| matches!(value, Value::Int(_)) || array_of(value).is_some_and(|array| is_narrow(array.dtype()));
    (matches!(op, Add | Subtract | Multiply | Power | ShiftLeft) && operands.into_iter().all(stays_narrow)).then(|| {
        let message = format!("arithmetic on a whole {dtype} array wraps here, where Numba may use 64 bits");
        Diagnostic::warning(Code::Type, Span::NONE, message).help("widen it first, with `astype(np.int64)`")
    })
}

/// A real number as it is stored into an array of integers.
pub fn stored(value: &Value, array: &Value) -> Option<Value> {
    wrapped(value, array_of(array)?.dtype())
}

/// A real number as it is given to an integer type, such as `np.uint8`.
pub fn cast(callee: &Value, value: &Value) -> Option<Value> {
    wrapped(value, element_type(callee)?)
}

fn wrapped(value: &Value, dtype: DType) -> Option<Value> {
    let (number, _) = number_of(value)?;
    (dtype.is_integer() && !number.dtype().is_complex()).then(|| number.cast(dtype).into())
}

/// Converts the numbers among the arguments to the signature that fits, if one does, and gives its type of result.
pub fn apply_signature(signatures: &[Signature], arguments: &mut [Option<Value>]) -> Option<DeclaredType> {
    let type_of = |value: &Option<Value>| {
        let value = value.as_ref()?;
        let number = number_of(value).map(|(number, weak)| ArgumentType::Scalar { dtype: number.dtype(), weak });
        number.or_else(|| array_of(value).map(|array| ArgumentType::Array { dtype: array.dtype(), rank: array.ndim() }))
    };
    let count = signatures.first()?.parameters.len();
    let types: Vec<_> = arguments.iter().take(count).map(type_of).collect::<Option<_>>()?;
    let signature = Signature::accept(signatures, &types, Span::NONE).ok()?;
    for (argument, declared) in arguments.iter_mut().flatten().zip(&signature.parameters) {
        *argument = as_declared(argument, declared);
    }
    signature.result.clone()
}

pub fn as_declared(value: &Value, declared: &DeclaredType) -> Value {
    match (declared, number_of(value), value) {
        // Python's own integers are the quickest to interpret, and every signed type computes as they do.
        (&DeclaredType::Scalar(dtype), Some((number, _)), _) if dtype.is_signed() => python_number(number.cast(dtype)),
        (&DeclaredType::Scalar(dtype), Some((number, _)), _) => number.cast(dtype).into(),
        (DeclaredType::Tuple(types), _, Value::Tuple(items)) if types.len() == items.len() => {
            Value::tuple(items.iter().zip(types).map(|(item, declared)| as_declared(item, declared)))
        }
        _ => value.clone(),
    }
}

/// A result as plain Python receives it: its numbers are Python's own.
pub fn boxed(result: &Value) -> Value {
    let plain = |value: &Value| scalar_of(value).map_or_else(|| value.clone(), python_number);
    if let Value::List(list) = result {
        list.items.borrow_mut().iter_mut().for_each(|item| *item = plain(item));
    }
    if let Value::Tuple(items) = result { Value::tuple(items.iter().map(plain)) } else { plain(result) }
}
