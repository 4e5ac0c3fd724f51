//! What later passes take from the ranges. Launches with equal facts share a shader, so facts are few and coarse.

use super::{Analysis, Interval, Path};
use crate::ir::*;
use crate::scalar::{BinaryOp, CompareOp, DType};

/// The 32-bit type that holds a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::passes) enum Fit {
    Signed,
    Unsigned,
    Wide,
}

/// What a shift's count stays below, without being negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::passes) enum Count {
    Below32,
    Below64,
    Any,
}

/// What holds of one value, and of its operands where it is defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::passes) struct Fact {
    /// Of a 64-bit integer.
    pub fit: Fit,
    /// Of all its 64-bit integer operands; for a counter, of its loop's bounds and steps.
    pub operands: Fit,
    pub count: Count,
    /// A division whose dividend is not negative and whose divisor is positive.
    pub plain_division: bool,
    /// A choice between an index and its wrapped form, where the index is not negative.
    pub never_wraps: bool,
    /// A stride of one element.
    pub unit_stride: bool,
    /// The condition of a check that can fail.
    pub may_trap: bool,
    /// The one answer of a comparison whose operands vary, such as the guard `i < n` of a grid that fits its array.
    pub answer: Option<bool>,
}

impl Fact {
    /// Anything may be assumed of code that this launch never runs.
    pub(super) const UNREACHED: Fact = Fact {
        fit: Fit::Signed,
        operands: Fit::Signed,
        count: Count::Below32,
        plain_division: true,
        never_wraps: false,
        unit_stride: false,
        may_trap: false,
        answer: None,
    };
}

impl Fit {
    pub(super) fn of(range: Interval, dtype: DType) -> Fit {
        let fits = |narrow| range.within(Interval::of(narrow));
        match dtype {
            DType::Int64 if fits(DType::Int32) => Fit::Signed,
            DType::Int64 | DType::UInt64 if fits(DType::UInt32) => Fit::Unsigned,
            DType::Int64 | DType::UInt64 => Fit::Wide,
            _ => Fit::Signed,
        }
    }
}

impl Analysis<'_> {
    pub(super) fn fact(&self, path: &Path, value: Value, op: &Op) -> Fact {
        use BinaryOp::*;
        let dtype = self.function.dtype(value);
        let range = |value: Value| self.range(path, value);
        let mut fact = Fact { fit: Fit::of(self.defined[value], dtype), ..Fact::UNREACHED };
        match *op {
            Op::Unary(_, a) | Op::Cast(a) => fact.operands = Fit::of(range(a), self.function.dtype(a)),
            Op::Binary(_, a, b) | Op::Compare(_, a, b) => {
                fact.operands = Fit::of(range(a).hull(range(b)), self.function.dtype(a))
            }
            _ => {}
        }
        match *op {
            Op::Binary(FloorDiv | FloorMod, a, b) if dtype.is_integer() => {
                fact.plain_division = range(a).low >= 0 && range(b).low > 0
            }
            Op::Binary(Shl | Shr | ShlMasked | ShrMasked, _, count) if !range(count).within(Interval::new(0, 31)) => {
                fact.count = if range(count).within(Interval::new(0, 63)) { Count::Below64 } else { Count::Any };
            }
            Op::Select(condition, _, index) => {
                let tests_sign = matches!(self.definitions[condition], Some(&Op::Compare(CompareOp::Lt, a, zero)) if a == index && self.function.constant(zero) == Some(0));
                fact.never_wraps = tests_sign && dtype == DType::Int32 && range(index).low >= 0;
            }
            // Launches that differ only in an argument, as the steps of a host loop do, keep one shader.
            Op::Compare(_, a, b) if range(a).single().and(range(b).single()).is_none() => {
                fact.answer = self.defined[value].single().map(|truth| truth != 0);
            }
            Op::Input(Input::Stride { .. }) => fact.unit_stride = self.defined[value].single() == Some(1),
            _ => {}
        }
        fact
    }
}
