//! Python's operators on arrays and NumPy scalars, each handed to the ufunc that it stands for.

use super::convert::{Operand, converts_to_array, warn_of_narrowing};
use super::ndarray::{ArrayObject, Compute, NUMPY_FLAVOUR, array_or_scalar};
use super::{matrix, reductions, ufunc};
use crate::array::ufunc::Ufunc;
use crate::array::{Array, matmul};
use crate::host::{FromValue, Result, Side, Value, Vm};
use crate::scalar::DType;
use crate::syntax::{BinaryOperator, CompareOperator, UnaryOperator};

/// The operands that are arrays, but not plain NumPy ones.
fn special(operands: &[Value]) -> impl Iterator<Item = &ArrayObject> {
    operands.iter().filter_map(Value::downcast::<ArrayObject>).filter(|object| !object.is(&NUMPY_FLAVOUR))
}

/// Who computes an operator: another library if one of its arrays takes part.
fn computer(operands: &[Value]) -> Compute {
    special(operands).find_map(|object| object.flavour.compute).unwrap_or(ufunc::apply)
}

/// Who computes a call of a NumPy ufunc, which never runs on a device.
pub fn on_host(operands: &[Value]) -> Compute {
    special(operands)
        .filter(|object| object.flavour.on_host)
        .find_map(|object| object.flavour.compute)
        .unwrap_or(ufunc::apply)
}

fn has_arithmetic(value: &Value) -> bool {
    value.downcast::<ArrayObject>().is_none_or(|object| object.flavour.compute.is_some())
}

fn is_array_like(value: &Value) -> bool {
    matches!(value.plain(), Value::List(_) | Value::Tuple(_) | Value::Range(_))
        || Operand::number(value).is_some()
        || value.downcast::<ArrayObject>().is_some()
}

/// A NumPy array also takes whatever converts to one, such as a CUDA array or a deque.
fn takes(vm: &mut Vm, this: &Value, other: &Value) -> Result<bool> {
    let is_on_host = || this.downcast::<ArrayObject>().is_some_and(|object| object.flavour.on_host);
    Ok(is_array_like(other) || is_on_host() && converts_to_array(vm, other)?)
}

pub fn unary(vm: &mut Vm, this: Value, op: UnaryOperator) -> Result<Option<Value>> {
    let Some(ufunc) = unary_ufunc(op) else { return Ok(None) };
    has_arithmetic(&this).then(|| call(vm, ufunc, &[this])).transpose()
}

pub fn call(vm: &mut Vm, ufunc: Ufunc, operands: &[Value]) -> Result<Value> {
    computer(operands)(vm, ufunc, operands, None)
}

pub fn binary(vm: &mut Vm, this: Value, op: BinaryOperator, other: &Value, side: Side) -> Result<Option<Value>> {
    if !has_arithmetic(&this) || !takes(vm, &this, other)? {
        return Ok(None);
    }
    let operands = if side == Side::Right { [other.clone(), this] } else { [this, other.clone()] };
    let out = (side == Side::InPlace).then_some(&operands[0]);
    match (op, binary_ufunc(op)) {
        (BinaryOperator::Multiply, _) if matrix::multiplies(&operands) => product(vm, &operands, None),
        (BinaryOperator::Power, _) if matrix::is_matrix(&operands[0]) => matrix::power(vm, operands.clone()),
        (_, Some(ufunc)) => computer(&operands)(vm, ufunc, &operands, out),
        (_, None) => {
            special(&operands).next().map_or(NUMPY_FLAVOUR.product, |object| object.flavour.product)(vm, &operands, out)
        }
    }
    .map(Some)
}

/// `left @ right`.
pub fn product(vm: &mut Vm, operands: &[Value], out: Option<&Value>) -> Result<Value> {
    let result = matmul(&Array::from_value(vm, &operands[0])?, &Array::from_value(vm, &operands[1])?)?;
    if let Some(target) = out.map(ufunc::output).transpose()? {
        warn_of_narrowing(vm, result.dtype(), target.dtype());
        return reductions::deliver(result, out);
    }
    match special(operands).find(|object| object.flavour.compute.is_some()) {
        Some(object) => (object.flavour.adopt)(vm, object, result),
        None => array_or_scalar(result),
    }
}

pub fn compare(vm: &mut Vm, this: Value, op: CompareOperator, other: &Value) -> Result<Option<Value>> {
    let Some(ufunc) = comparing_ufunc(op) else { return Ok(None) };
    if !has_arithmetic(&this) {
        return Ok(None);
    }
    if takes(vm, &this, other)? {
        return call(vm, ufunc, &[this, other.clone()]).map(Some);
    }
    // No element equals `None` or a string.
    if let (Some(object), Value::None | Value::Str(_), Ufunc::Equal | Ufunc::NotEqual) =
        (this.downcast::<ArrayObject>(), other, ufunc)
    {
        let answers = Array::zeros(DType::Bool, object.borrow().shape())?;
        answers.fill((ufunc == Ufunc::NotEqual).into())?;
        return array_or_scalar(answers).map(Some);
    }
    Ok(None)
}

pub fn unary_ufunc(op: UnaryOperator) -> Option<Ufunc> {
    Some(match op {
        UnaryOperator::Negate => Ufunc::Negative,
        UnaryOperator::Plus => Ufunc::Positive,
        UnaryOperator::Invert => Ufunc::Invert,
        UnaryOperator::Not => return None,
    })
}

pub fn binary_ufunc(op: BinaryOperator) -> Option<Ufunc> {
    Some(match op {
        BinaryOperator::Add => Ufunc::Add,
        BinaryOperator::Subtract => Ufunc::Subtract,
        BinaryOperator::Multiply => Ufunc::Multiply,
        BinaryOperator::Divide => Ufunc::Divide,
        BinaryOperator::FloorDivide => Ufunc::FloorDivide,
        BinaryOperator::Modulo => Ufunc::Remainder,
        BinaryOperator::Power => Ufunc::Power,
        BinaryOperator::ShiftLeft => Ufunc::LeftShift,
        BinaryOperator::ShiftRight => Ufunc::RightShift,
        BinaryOperator::BitAnd => Ufunc::BitwiseAnd,
        BinaryOperator::BitOr => Ufunc::BitwiseOr,
        BinaryOperator::BitXor => Ufunc::BitwiseXor,
        BinaryOperator::MatMul => return None,
    })
}

pub fn comparing_ufunc(op: CompareOperator) -> Option<Ufunc> {
    Some(match op {
        CompareOperator::Equal => Ufunc::Equal,
        CompareOperator::NotEqual => Ufunc::NotEqual,
        CompareOperator::Less => Ufunc::Less,
        CompareOperator::LessEqual => Ufunc::LessEqual,
        CompareOperator::Greater => Ufunc::Greater,
        CompareOperator::GreaterEqual => Ufunc::GreaterEqual,
        CompareOperator::Is | CompareOperator::IsNot | CompareOperator::In | CompareOperator::NotIn => return None,
    })
}
