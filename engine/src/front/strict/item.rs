//! What an expression gives while compiling, and arithmetic on literals.

use std::rc::Rc;

use super::builtin::Builtin;
use super::fault;
use super::library::Module;
use crate::ir::{Builder, Value};
use crate::scalar::{self, DType};
use crate::source::Result;
use crate::syntax::{BinaryOperator, FunctionDef};

#[derive(Clone)]
pub(super) enum Item {
    /// The only kind that has a type, and that exists at run time.
    Value(Value),
    Bool(bool),
    Int(i128),
    Float(f64),
    Tuple(Rc<[Item]>),
    Type(DType),
    /// The annotation of a parameter that stays a literal.
    AnyConstant,
    Function(Definition),
    Builtin(Builtin),
    Module(Rc<Module>),
}

#[derive(Clone)]
pub(super) struct Definition {
    pub module: Rc<Module>,
    pub syntax: Rc<FunctionDef>,
}

impl Definition {
    /// `inline` is the only decorator.
    pub(super) fn is_inline(&self) -> bool {
        !self.syntax.decorators.is_empty()
    }
}

impl Item {
    pub(super) fn tuple(items: impl IntoIterator<Item = Item>) -> Item {
        Item::Tuple(items.into_iter().collect())
    }

    pub(super) fn has_value(&self) -> bool {
        match self {
            Item::Tuple(items) => items.iter().any(Item::has_value),
            other => matches!(other, Item::Value(_)),
        }
    }

    pub(super) fn items(&self) -> Result<&[Item]> {
        if let Item::Tuple(items) = self { Ok(items) } else { Err(fault("expected a tuple")) }
    }

    /// A tuple's items, or the item alone.
    pub(super) fn flattened(&self) -> &[Item] {
        if let Item::Tuple(items) = self { items } else { std::slice::from_ref(self) }
    }

    pub(super) fn integer(&self) -> Result<i128> {
        if let Item::Int(value) = *self { Ok(value) } else { Err(fault("expected a constant integer")) }
    }

    pub(super) fn number(&self) -> Result<f64> {
        match *self {
            Item::Float(value) => Ok(value),
            Item::Int(value) => Ok(value as f64),
            _ => Err(fault("expected a constant number")),
        }
    }

    pub(super) fn value(&self) -> Result<Value> {
        if let Item::Value(value) = *self { Ok(value) } else { Err(fault("a literal here needs a type")) }
    }

    pub(super) fn dtype(&self) -> Result<DType> {
        if let Item::Type(dtype) = *self { Ok(dtype) } else { Err(fault("expected a type")) }
    }

    /// A value that has this type already, or a literal that fits it.
    pub(super) fn typed(&self, builder: &mut Builder, dtype: DType) -> Result<Value> {
        let (least, greatest) = dtype.integer_range();
        let bits = match *self {
            Item::Value(value) if builder.dtype(value) == dtype => return Ok(value),
            Item::Value(value) => return Err(fault(format!("expected {dtype}, found {}", builder.dtype(value)))),
            Item::Bool(value) if dtype == DType::Bool => value.into(),
            Item::Int(value) if dtype.is_integer() && (least..=greatest).contains(&value) => value as u64,
            Item::Int(_) | Item::Float(_) if dtype.is_float() => scalar::float_bits(dtype, self.number()?),
            _ => return Err(fault(format!("a literal does not fit {dtype}"))),
        };
        Ok(builder.bits(dtype, bits))
    }
}

/// Two operands as values of one type, which at least one of them has.
pub(super) fn unify(builder: &mut Builder, a: &Item, b: &Item) -> Result<(Value, Value)> {
    let dtype = match (a, b) {
        (Item::Value(value), _) | (_, Item::Value(value)) => builder.dtype(*value),
        (Item::Bool(_), _) => DType::Bool,
        _ => return Err(fault("one of two literals needs a type")),
    };
    Ok((a.typed(builder, dtype)?, b.typed(builder, dtype)?))
}

/// Python's own arithmetic.
pub(super) fn on_literals(op: BinaryOperator, a: &Item, b: &Item) -> Result<Item> {
    use BinaryOperator::*;
    let result = match (a, b) {
        (Item::Tuple(a), Item::Tuple(b)) if op == Add => Some(Item::tuple(a.iter().chain(b.iter()).cloned())),
        (&Item::Int(a), &Item::Int(b)) if op != Divide => {
            let count = u32::try_from(b).ok();
            let result = match op {
                Add => a.checked_add(b),
                Subtract => a.checked_sub(b),
                Multiply => a.checked_mul(b),
                FloorDivide if b > 0 => a.checked_div_euclid(b),
                ShiftLeft => count.and_then(|count| a.checked_mul(2i128.checked_pow(count)?)),
                ShiftRight => count.and_then(|count| a.checked_shr(count)),
                BitAnd => Some(a & b),
                BitOr => Some(a | b),
                BitXor => Some(a ^ b),
                FloorDivide | Divide | Modulo | Power | MatMul => None,
            };
            result.map(Item::Int)
        }
        _ => {
            let (a, b) = (a.number()?, b.number()?);
            let result = match op {
                Add => Some(a + b),
                Subtract => Some(a - b),
                Multiply => Some(a * b),
                Divide => Some(a / b),
                Power => Some(libm::pow(a, b)),
                FloorDivide | Modulo | MatMul | ShiftLeft | ShiftRight | BitAnd | BitOr | BitXor => None,
            };
            result.map(Item::Float)
        }
    };
    result.ok_or_else(|| fault(format!("`{}` does not apply to these literals", op.symbol())))
}
