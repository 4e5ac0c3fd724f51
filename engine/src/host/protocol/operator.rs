//! Unary and binary operators: who gets to answer, and what they mean for sequences, sets and dicts.

use std::rc::Rc;

use super::arithmetic::{numbers, to_big};
use crate::host::{Error, Result, Side, Value, Vm};
use crate::syntax::{BinaryOperator as Op, UnaryOperator};

fn method_name(op: Op, side: Side) -> String {
    let stem = match op {
        Op::Add => "add",
        Op::Subtract => "sub",
        Op::Multiply => "mul",
        Op::Divide => "truediv",
        Op::FloorDivide => "floordiv",
        Op::Modulo => "mod",
        Op::Power => "pow",
        Op::MatMul => "matmul",
        Op::ShiftLeft => "lshift",
        Op::ShiftRight => "rshift",
        Op::BitAnd => "and",
        Op::BitOr => "or",
        Op::BitXor => "xor",
    };
    match side {
        Side::Left => format!("__{stem}__"),
        Side::Right => format!("__r{stem}__"),
        Side::InPlace => format!("__i{stem}__"),
    }
}

impl Vm {
    pub fn unary(&mut self, op: UnaryOperator, operand: &Value) -> Result<Value> {
        let name = match op {
            UnaryOperator::Not => return Ok((!self.truth(operand)?).into()),
            UnaryOperator::Negate => "__neg__",
            UnaryOperator::Plus => "__pos__",
            UnaryOperator::Invert => "__invert__",
        };
        if let Some(result) = self.call_special(operand, name, [])? {
            return Ok(result);
        }
        let result = match (op, operand.plain()) {
            (_, Value::Object(object)) => object.clone().unary(self, op)?,
            (UnaryOperator::Negate, Value::Int(value)) => Some((-i128::from(*value)).into()),
            (UnaryOperator::Negate, Value::Float(value)) => Some((-value).into()),
            (UnaryOperator::Negate, Value::Complex(value)) => Some((-value).into()),
            (UnaryOperator::Negate, other) => to_big(other).map(|value| (-value).into()),
            (UnaryOperator::Invert, other) => to_big(other).map(|value| (!value).into()),
            (_, value @ (Value::Float(_) | Value::Complex(_))) => Some(value.clone()),
            (_, other) => to_big(other).map(Value::from),
        };
        result.ok_or_else(|| {
            Error::type_error(format!("bad operand type for unary {}: '{}'", op.symbol(), operand.type_name()))
        })
    }

    pub fn binary(&mut self, op: Op, left: &Value, right: &Value) -> Result<Value> {
        self.try_binary(op, left, right)?.ok_or_else(|| mismatch(op, "", left, right))
    }

    pub(in crate::host) fn in_place(&mut self, op: Op, left: &Value, right: &Value) -> Result<Value> {
        if let Some(result) = self.ask(left, op, right, Side::InPlace)? {
            return Ok(result);
        }
        match (op, left.plain()) {
            // As in CPython, an array on the right has its say before a list is extended.
            (Op::Add, Value::List(_)) if let Some(sum) = self.ask(right, op, left, Side::Right)? => return Ok(sum),
            (Op::Add, list @ Value::List(_)) if !matches!(right, Value::Object(_)) || self.is_iterable(right) => {
                self.extend(list, right)?;
            }
            (Op::BitOr, Value::Dict(dict)) => self.update_dict(dict, right)?,
            (_, target) => match (target, self.try_binary(op, left, right)?) {
                (Value::List(list), Some(Value::List(result))) => list.items.swap(&result.items),
                (Value::Set(set), Some(Value::Set(result))) if !set.frozen => set.replace_with(&result),
                (_, result) => return result.ok_or_else(|| mismatch(op, "=", left, right)),
            },
        }
        Ok(left.clone())
    }

    fn try_binary(&mut self, op: Op, left: &Value, right: &Value) -> Result<Option<Value>> {
        if let Some(result) = self.ask(left, op, right, Side::Left)? {
            return Ok(Some(result));
        }
        let extends_a_builtin = matches!(right, Value::Instance(instance) if instance.base.is_some());
        if extends_a_builtin && let Some(result) = self.ask(right, op, left, Side::Right)? {
            return Ok(Some(result));
        }
        if let Some(result) = numbers(op, left.plain(), right.plain())? {
            if let Value::BigInt(integer) = &result {
                self.charge(integer.bits() as usize / 8)?;
            }
            return Ok(Some(result));
        }
        if let Some(result) = self.containers(op, left.plain(), right)? {
            return Ok(Some(result));
        }
        self.ask(right, op, left, Side::Right)
    }

    fn ask(&mut self, subject: &Value, op: Op, other: &Value, side: Side) -> Result<Option<Value>> {
        if matches!(subject, Value::Instance(_))
            && let Some(result) = self.call_special(subject, &method_name(op, side), [other.clone()])?
        {
            return Ok(Some(result).filter(|result| !matches!(result, Value::NotImplemented)));
        }
        if let Value::Object(object) = subject.plain() {
            object.clone().binary(self, op, other, side)
        } else {
            Ok(None)
        }
    }

    fn containers(&mut self, op: Op, left: &Value, right: &Value) -> Result<Option<Value>> {
        Ok(Some(match (op, left, right.plain()) {
            (Op::Add, Value::Str(a), Value::Str(b)) => {
                self.reserve_text(a.len() + b.len())?;
                [&**a, b].concat().into()
            }
            (Op::Add, Value::Bytes(a), Value::Bytes(b)) => {
                self.reserve_text(a.len() + b.len())?;
                Value::Bytes([&**a, b].concat().into())
            }
            (Op::Add, Value::Tuple(a), Value::Tuple(b)) => {
                self.reserve_items(a.len() + b.len())?;
                Value::tuple(a.iter().chain(b.iter()))
            }
            (Op::Add, Value::List(a), Value::List(b)) => {
                self.reserve_items(a.len() + b.len())?;
                Value::list(a.to_vec().into_iter().chain(b.to_vec()))
            }
            (Op::Multiply, sequence, count) if is_sequence(sequence) => return self.repeat(sequence, count),
            (Op::Multiply, count, sequence) if is_sequence(sequence) => return self.repeat(sequence, count),
            (Op::Modulo, Value::Str(template), _) => self.format_percent(template, right)?.into(),
            (Op::BitOr, Value::Dict(a), b @ Value::Dict(_)) => {
                let merged = a.copy();
                self.update_dict(&merged, b)?;
                Value::Dict(merged)
            }
            (Op::BitOr | Op::BitAnd | Op::BitXor | Op::Subtract, Value::Set(a), Value::Set(b)) => {
                Value::Set(self.combine_sets(op, a, b)?)
            }
            // `int | None` serves `isinstance` as a tuple does.
            (Op::BitOr, Value::Class(_) | Value::Tuple(_), Value::Class(_) | Value::None) => {
                let class = if right.is_none() { Value::Class(right.class()) } else { right.clone() };
                Value::tuple([left.clone(), class])
            }
            _ => return Ok(None),
        }))
    }

    fn repeat(&mut self, sequence: &Value, count: &Value) -> Result<Option<Value>> {
        if matches!(count, Value::Object(object) if matches!(object.length(), Ok(Some(_)))) {
            return Ok(None);
        }
        let Some(count) = self.as_integer(count)?.as_ref().and_then(to_big) else { return Ok(None) };
        let len = self.len(sequence)?;
        let count = if len == 0 || count < 0.into() { 0 } else { usize::try_from(count).unwrap_or(usize::MAX) };
        Ok(Some(match sequence {
            Value::Str(text) => {
                self.reserve_text(text.len().saturating_mul(count)).map(|()| text.repeat(count))?.into()
            }
            Value::Bytes(bytes) => {
                self.reserve_text(len.saturating_mul(count))?;
                Value::Bytes(Rc::from(bytes.repeat(count)))
            }
            _ => {
                self.reserve_items(len.saturating_mul(count))?;
                let items = sequence.as_sequence().unwrap_or_default();
                let repeated = (0..len * count).map(|index| &items[index % len]);
                if matches!(sequence, Value::Tuple(_)) { Value::tuple(repeated) } else { Value::list(repeated) }
            }
        }))
    }
}

fn is_sequence(value: &Value) -> bool {
    matches!(value, Value::Str(_) | Value::Bytes(_) | Value::Tuple(_) | Value::List(_))
}

fn mismatch(op: Op, suffix: &str, left: &Value, right: &Value) -> Error {
    let (a, b) = (left.type_name(), right.type_name());
    let error = Error::type_error(match op {
        Op::Add if is_sequence(left) => format!("can only concatenate {a} (not \"{b}\") to {a}"),
        Op::Multiply if is_sequence(left) => format!("can't multiply sequence by non-int of type '{b}'"),
        Op::Multiply if is_sequence(right) => format!("can't multiply sequence by non-int of type '{a}'"),
        Op::Power if suffix.is_empty() => format!("unsupported operand type(s) for ** or pow(): '{a}' and '{b}'"),
        _ => format!("unsupported operand type(s) for {}{suffix}: '{a}' and '{b}'", op.symbol()),
    });
    match (op, left, right) {
        (Op::Add, Value::Str(_), _) | (Op::Add, _, Value::Str(_)) => {
            error.help("make text with an f-string, or `str(...)`")
        }
        (Op::BitXor, Value::Float(_), _) | (Op::BitXor, _, Value::Float(_)) => error.help("a power is written `**`"),
        (_, Value::None, _) | (_, _, Value::None) => {
            error.help("a function with no `return`, and a kernel, give `None`")
        }
        (_, Value::List(_), _) | (_, _, Value::List(_)) => {
            error.help("for arithmetic on each item, use `np.array(...)`")
        }
        _ => error,
    }
}
