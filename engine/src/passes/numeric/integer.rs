//! Operators on integers and bools.

use super::operand::Operand;
use super::translate::Translator;
use crate::ir::{Op, Value};
use crate::scalar::{BinaryOp, CompareOp, DType, Kind, UnaryOp};
use crate::source::Result;

impl Translator<'_> {
    pub(super) fn integer_unary(&mut self, op: UnaryOp, a: Operand) -> Result<Operand> {
        let (dtype, is_split) = (a.dtype, a.high.is_some());
        match op {
            UnaryOp::Abs if !dtype.is_signed() => Ok(a),
            UnaryOp::Abs if is_split => {
                let zero = self.words.constant(dtype, 0);
                let negative = self.integer_compare(CompareOp::Lt, a, zero)?;
                let negated = self.integer_unary(UnaryOp::Neg, a)?;
                Ok(self.words.select(negative, negated, a))
            }
            UnaryOp::Neg if is_split || dtype.is_unsigned() => {
                let zero = self.words.constant(dtype, 0);
                self.integer_binary(BinaryOp::Sub, zero, a)
            }
            UnaryOp::PopCount | UnaryOp::LeadingZeros | UnaryOp::TrailingZeros | UnaryOp::ReverseBits
                if dtype.size() == 8 =>
            {
                self.in_halves(&op.to_string(), &[a])
            }
            _ => Ok(self.words.each_part(a, a, |a, _| Op::Unary(op, a))),
        }
    }

    pub(super) fn integer_binary(&mut self, op: BinaryOp, a: Operand, b: Operand) -> Result<Operand> {
        use BinaryOp::*;
        let (dtype, is_split) = (a.dtype, a.high.is_some());
        match op {
            Div | Rem | FloorDiv | FloorMod => self.divide(op, a, b),
            Shl | Shr => self.saturating_shift(op, a, b),
            ShlMasked | ShrMasked => self.masked_shift(op, a, b),
            MulHigh if dtype.is_signed() => self.prelude("integers", "mul_high_signed", dtype, &[a, b]),
            MulHigh if dtype.size() == 4 => self.prelude("integers", "mul_high_32", dtype, &[a, b]),
            MulHigh => self.prelude("integers", "mul_high_64", dtype, &[a, b]),
            Add if is_split => self.in_halves("add", &[a, b]),
            Sub if is_split => self.in_halves("subtract", &[a, b]),
            Mul if is_split => self.in_halves("multiply", &[a, b]),
            Min | Max if is_split => {
                let takes_second = self.integer_compare(if op == Min { CompareOp::Lt } else { CompareOp::Gt }, b, a)?;
                Ok(self.words.select(takes_second, b, a))
            }
            Add | Sub | Mul | And | Or | Xor | Min | Max => Ok(self.words.each_part(a, b, |a, b| Op::Binary(op, a, b))),
        }
    }

    pub(super) fn integer_compare(&mut self, op: CompareOp, a: Operand, b: Operand) -> Result<Operand> {
        if a.dtype == DType::Bool && !matches!(op, CompareOp::Eq | CompareOp::Ne) {
            let (a, b) = (self.cast(a, DType::UInt32)?, self.cast(b, DType::UInt32)?);
            return self.integer_compare(op, a, b);
        }
        if a.high.is_none() {
            return Ok(self.words.whole(DType::Bool, Op::Compare(op, a.low, b.low)));
        }
        let less = if a.dtype.is_signed() { "less_signed" } else { "less" };
        match op {
            CompareOp::Eq => self.prelude("halves", "equal", a.dtype, &[a, b]),
            CompareOp::Lt => self.prelude("halves", less, a.dtype, &[a, b]),
            CompareOp::Gt => self.prelude("halves", less, a.dtype, &[b, a]),
            CompareOp::Ne | CompareOp::Le | CompareOp::Ge => {
                let opposite = self.integer_compare(op.negated(), a, b)?;
                self.integer_unary(UnaryOp::Not, opposite)
            }
        }
    }

    pub(super) fn with_constant(&mut self, op: BinaryOp, a: Operand, bits: u64) -> Result<Operand> {
        let b = self.words.constant(a.dtype, bits);
        self.integer_binary(op, a, b)
    }

    /// A function of `halves` whose result has the type of its first operand.
    fn in_halves(&mut self, name: &str, operands: &[Operand]) -> Result<Operand> {
        let result = self.prelude("halves", name, DType::UInt64, operands)?;
        Ok(self.words.bitcast(result, operands[0].dtype))
    }

    fn divide(&mut self, op: BinaryOp, a: Operand, b: Operand) -> Result<Operand> {
        use BinaryOp::*;
        let (dtype, divisor) = (a.dtype, self.words.bits_of(b));
        let floors = dtype.is_unsigned() || matches!(op, FloorDiv | FloorMod);
        let is_positive = |bits: u64| i128::from(bits) <= dtype.integer_range().1;
        match (op, divisor) {
            // WGSL refuses a constant zero divisor.
            (_, Some(0)) => Ok(if op == Div { a } else { b }),
            (_, Some(bits)) if floors && bits.is_power_of_two() && is_positive(bits) => match op {
                Div | FloorDiv => self.with_constant(ShrMasked, a, bits.trailing_zeros().into()),
                _ => self.with_constant(And, a, bits - 1),
            },
            (FloorDiv, _) if dtype.is_signed() => self.prelude("integers", "floor_divide", dtype, &[a, b]),
            (FloorMod, _) if dtype.is_signed() => self.prelude("integers", "floor_modulo", dtype, &[a, b]),
            (FloorMod, _) => self.divide(Rem, a, b),
            (FloorDiv, _) => {
                let zero = self.words.constant(dtype, 0);
                let (by_zero, quotient) = (self.integer_compare(CompareOp::Eq, b, zero)?, self.divide(Div, a, b)?);
                Ok(self.words.select(by_zero, zero, quotient))
            }
            _ if a.high.is_none() => Ok(self.words.whole(dtype, Op::Binary(op, a.low, b.low))),
            (Div, _) => self.in_halves(if dtype.is_signed() { "divide_signed" } else { "divide" }, &[a, b]),
            _ => self.in_halves(if dtype.is_signed() { "remainder_signed" } else { "remainder" }, &[a, b]),
        }
    }

    fn saturating_shift(&mut self, op: BinaryOp, a: Operand, count: Operand) -> Result<Operand> {
        let unsigned = DType::of(Kind::Unsigned, a.dtype.size()).unwrap_or(a.dtype);
        let count = self.words.bitcast(count, unsigned);
        let greatest = self.words.constant(unsigned, (a.dtype.bits() - 1).into());
        if op == BinaryOp::Shr && a.dtype.is_signed() {
            let count = self.integer_binary(BinaryOp::Min, count, greatest)?;
            let count = self.words.bitcast(count, a.dtype);
            return self.masked_shift(BinaryOp::ShrMasked, a, count);
        }
        let too_far = self.integer_compare(CompareOp::Gt, count, greatest)?;
        let count = self.words.bitcast(count, a.dtype);
        let shifted =
            self.masked_shift(if op == BinaryOp::Shl { BinaryOp::ShlMasked } else { BinaryOp::ShrMasked }, a, count)?;
        let zero = self.words.constant(a.dtype, 0);
        Ok(self.words.select(too_far, zero, shifted))
    }

    fn masked_shift(&mut self, op: BinaryOp, a: Operand, count: Operand) -> Result<Operand> {
        // WGSL refuses a constant count past the width.
        let known = self.words.builder.function.constant(count.low).map(|count| count % u64::from(a.dtype.bits()));
        match (a.high, known) {
            (None, Some(count)) => Ok(Operand::whole(a.dtype, self.words.with_constant(op, a.low, count))),
            (None, None) => Ok(self.words.whole(a.dtype, Op::Binary(op, a.low, count.low))),
            (Some(high), Some(count)) => Ok(self.shift_halves(op, a.dtype, [a.low, high], count)),
            (Some(_), None) => {
                let right = if a.dtype.is_signed() { "shift_right_signed" } else { "shift_right" };
                let count = self.words.half(count, false);
                self.in_halves(if op == BinaryOp::ShlMasked { "shift_left" } else { right }, &[a, count])
            }
        }
    }

    fn shift_halves(&mut self, op: BinaryOp, dtype: DType, [low, high]: [Value; 2], count: u64) -> Operand {
        let is_left = op == BinaryOp::ShlMasked;
        // Bits move out of the `source` half, into the `sink` half.
        let (source, sink, back) =
            if is_left { (low, high, BinaryOp::ShrMasked) } else { (high, low, BinaryOp::ShlMasked) };
        let extends = dtype.is_signed() && !is_left;
        let words = &mut self.words;
        let typed_source = words.reinterpret(source, if extends { DType::Int32 } else { DType::UInt32 });
        let mut shifted_source = |count| {
            let shifted = words.with_constant(op, typed_source, count);
            words.reinterpret(shifted, DType::UInt32)
        };
        let near = shifted_source(count % 32);
        let (source, sink) = match count {
            0 => (source, sink),
            1..32 => {
                let (kept, carried) =
                    (words.with_constant(op, sink, count), words.with_constant(back, source, 32 - count));
                (near, words.emit(DType::UInt32, Op::Binary(BinaryOp::Or, kept, carried)))
            }
            _ if extends => (shifted_source(31), near),
            _ => (words.builder.constant(0u32), near),
        };
        if is_left { words.join(source, sink, dtype) } else { words.join(sink, source, dtype) }
    }
}
