//! The built-in names: a few of Python's, and those of the module `strict`.

use std::rc::Rc;

use super::item::{Item, unify};
use super::{Scope, Variant, fault};
use crate::ir::{ConstantTable, Op, Value};
use crate::scalar::{BinaryOp, DType, Kind, MathFn, UnaryOp};
use crate::source::Result;

#[derive(Clone, Copy, Debug)]
pub(super) enum Builtin {
    Unary(UnaryOp),
    /// A count of bits, as an int32.
    Count(UnaryOp),
    Binary(BinaryOp),
    Bits,
    FromBits,
    Half {
        high: bool,
    },
    Join,
    /// The device's own function.
    Rough(MathFn),
    ByWidth,
    Lookup,
    FixedPoint,
    Len,
    Range,
    Reversed,
}

pub(super) fn of_python(name: &str) -> Option<Item> {
    Some(Item::Builtin(match name {
        "bool" => return Some(Item::Type(DType::Bool)),
        "int" => return Some(Item::AnyConstant),
        "abs" => Builtin::Unary(UnaryOp::Abs),
        "min" => Builtin::Binary(BinaryOp::Min),
        "max" => Builtin::Binary(BinaryOp::Max),
        "len" => Builtin::Len,
        "range" => Builtin::Range,
        "reversed" => Builtin::Reversed,
        _ => return None,
    }))
}

pub(super) fn of_module(name: &str, variant: Variant) -> Option<Item> {
    let generic = if variant.wide { 8 } else { 4 };
    let dtype = |kind, size| DType::of(kind, size).map(Item::Type);
    Some(Item::Builtin(match name {
        "i32" => return dtype(Kind::Signed, 4),
        "i64" => return dtype(Kind::Signed, 8),
        "I" => return dtype(Kind::Signed, generic),
        "u32" => return dtype(Kind::Unsigned, 4),
        "u64" => return dtype(Kind::Unsigned, 8),
        "U" => return dtype(Kind::Unsigned, generic),
        "f32" => return dtype(Kind::Float, 4),
        "f64" => return dtype(Kind::Float, 8),
        "F" => return dtype(Kind::Float, generic),
        "Table" => return Some(Item::AnyConstant),
        "HAS_INT64" => return Some(Item::Bool(variant.has_int64)),
        "HAS_FLOAT64" => return Some(Item::Bool(variant.has_float64)),
        "HAS_FINE_EXP2" => return Some(Item::Bool(variant.has_fine_exp2)),
        "opaque" => Builtin::Unary(UnaryOp::Opaque),
        "reverse_bits" => Builtin::Unary(UnaryOp::ReverseBits),
        "leading_zeros" => Builtin::Count(UnaryOp::LeadingZeros),
        "trailing_zeros" => Builtin::Count(UnaryOp::TrailingZeros),
        "pop_count" => Builtin::Count(UnaryOp::PopCount),
        "mul_high" => Builtin::Binary(BinaryOp::MulHigh),
        "bits" => Builtin::Bits,
        "from_bits" => Builtin::FromBits,
        "low" => Builtin::Half { high: false },
        "high" => Builtin::Half { high: true },
        "join" => Builtin::Join,
        "rough_sqrt" => Builtin::Rough(MathFn::Sqrt),
        "rough_exp2" => Builtin::Rough(MathFn::Exp2),
        "by_width" => Builtin::ByWidth,
        "lookup" => Builtin::Lookup,
        "fixed_point" => Builtin::FixedPoint,
        _ => return None,
    }))
}

impl Scope<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Item]) -> Result<Item> {
        let range = |start, end| Item::tuple((start..end).map(Item::Int));
        Ok(match (builtin, arguments) {
            (Builtin::ByWidth, [single, double]) => if self.variant.wide { double } else { single }.clone(),
            (Builtin::Len, [table]) => Item::Int(table.items()?.len() as i128),
            (Builtin::Range, [end]) => range(0, end.integer()?),
            (Builtin::Range, [start, end]) => range(start.integer()?, end.integer()?),
            (Builtin::Reversed, [table]) => Item::tuple(table.items()?.iter().rev().cloned()),
            (Builtin::FixedPoint, [table, fraction_bits]) => fixed_point(table.items()?, fraction_bits.integer()?)?,
            _ => Item::Value(self.operation(builtin, arguments)?),
        })
    }

    fn operation(&mut self, builtin: Builtin, arguments: &[Item]) -> Result<Value> {
        let builder = &mut *self.builder;
        Ok(match (builtin, arguments) {
            (Builtin::Unary(op), &[Item::Value(value)]) => builder.unary(op, value),
            (Builtin::Count(op), &[Item::Value(value)]) => {
                let count = builder.unary(op, value);
                builder.cast(count, DType::Int32)
            }
            (Builtin::Binary(op), [a, b]) => {
                let (a, b) = unify(builder, a, b)?;
                builder.binary(op, a, b)
            }
            (Builtin::Bits | Builtin::FromBits, &[Item::Value(value)]) => {
                let kind = if matches!(builtin, Builtin::Bits) { Kind::Unsigned } else { Kind::Float };
                let dtype = DType::of(kind, builder.dtype(value).size());
                builder.bitcast(value, dtype.ok_or_else(|| fault("a bool has no bits"))?)
            }
            (Builtin::Half { high }, &[Item::Value(value)]) => builder.emit(DType::UInt32, Op::Half { value, high }),
            (Builtin::Join, [low, high]) => {
                let (low, high) = (low.typed(builder, DType::UInt32)?, high.typed(builder, DType::UInt32)?);
                builder.join(low, high, DType::UInt64)
            }
            (Builtin::Rough(function), &[Item::Value(value)]) => builder.math(function, &[value], true),
            (Builtin::Lookup, [table, index]) => {
                let bits = table.items()?.iter().map(|word| Ok(word.integer()? as u64)).collect::<Result<_>>()?;
                let name = format!("{}_table", builder.function.name).into();
                let index = index.typed(builder, DType::UInt32)?;
                builder
                    .emit(DType::UInt32, Op::Lookup(Rc::new(ConstantTable { name, dtype: DType::UInt32, bits }), index))
            }
            _ => return Err(fault(format!("wrong arguments for {builtin:?}"))),
        })
    }
}

fn fixed_point(numbers: &[Item], fraction_bits: i128) -> Result<Item> {
    let mut words = vec![];
    for number in numbers {
        let scaled = match *number {
            Item::Int(value) if fraction_bits == 0 => value,
            _ => libm::scalbn(number.number()?, fraction_bits as i32).round() as i128,
        };
        words.extend([scaled as u32, (scaled >> 32) as u32].map(|word| Item::Int(word.into())));
    }
    Ok(Item::tuple(words))
}
