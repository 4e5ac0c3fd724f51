use super::Simplifier;
use crate::ir::{Op, Value};
use crate::scalar::{BinaryOp, CompareOp, DType, UnaryOp, signed_value};

impl Simplifier {
    /// A cheaper way to the value of `op`, if there is one.
    pub(super) fn peephole(&mut self, dtype: DType, op: &Op) -> Option<Value> {
        let function = &self.rewrite.builder.function;
        let definition = |value: Value| self.definitions.get(&value);
        let cheaper = match *op {
            Op::Cast(middle) => match *definition(middle)? {
                Op::Cast(first) if skips(function.dtype(first), function.dtype(middle), dtype) => Op::Cast(first),
                _ => return None,
            },
            Op::Bitcast(middle) => match *definition(middle)? {
                Op::Bitcast(first) => Op::Bitcast(first),
                _ => return None,
            },
            Op::Half { value, high } => match *definition(value)? {
                Op::Join(low_word, high_word) => return Some(if high { high_word } else { low_word }),
                _ => return None,
            },
            Op::Unary(UnaryOp::Not, value) => match *definition(value)? {
                Op::Unary(UnaryOp::Not, first) => return Some(first),
                Op::Compare(op, a, b) if !function.dtype(a).is_float() => Op::Compare(op.negated(), a, b),
                _ => return None,
            },
            Op::Compare(CompareOp::Ne, a, zero) if function.constant(zero) == Some(0) => match *definition(a)? {
                Op::Cast(flag) if function.dtype(flag) == DType::Bool => return Some(flag),
                _ => return None,
            },
            Op::Compare(op @ (CompareOp::Lt | CompareOp::Gt), a, zero) if function.constant(zero) == Some(0) => {
                match *definition(a)? {
                    Op::Binary(BinaryOp::Max, _, one)
                        if function.dtype(one).is_integer() && function.constant(one) == Some(1) =>
                    {
                        return Some(self.builder().constant(op == CompareOp::Gt));
                    }
                    _ => return None,
                }
            }
            Op::Select(condition, yes, no) if dtype == DType::Bool => {
                if no == condition || function.constant(no) == Some(0) {
                    Op::Binary(BinaryOp::And, condition, yes)
                } else if yes == condition || function.constant(yes) == Some(1) {
                    Op::Binary(BinaryOp::Or, condition, no)
                } else {
                    match *definition(condition)? {
                        Op::Unary(UnaryOp::Not, opposite) => Op::Select(opposite, no, yes),
                        _ if function.constant(no) == Some(1) => {
                            return Some(self.unless(condition, BinaryOp::Or, yes));
                        }
                        _ if function.constant(yes) == Some(0) => {
                            return Some(self.unless(condition, BinaryOp::And, no));
                        }
                        _ => return None,
                    }
                }
            }
            Op::Binary(op, a, b) if dtype.is_integer() => return self.by_constant(dtype, op, a, function.constant(b)?),
            _ => return None,
        };
        Some(self.define(dtype, cheaper))
    }

    fn unless(&mut self, condition: Value, op: BinaryOp, other: Value) -> Value {
        let opposite = self.define(DType::Bool, Op::Unary(UnaryOp::Not, condition));
        self.define(DType::Bool, Op::Binary(op, opposite, other))
    }

    /// Also removes the constant operands that WGSL refuses: a zero divisor and a shift past the width.
    fn by_constant(&mut self, dtype: DType, op: BinaryOp, a: Value, bits: u64) -> Option<Value> {
        use BinaryOp::*;
        let width = u64::from(dtype.bits());
        let is_power = bits.is_power_of_two() && (dtype.is_unsigned() || signed_value(dtype, bits) > 0);
        let (op, bits) = match op {
            Div if bits == 0 => return Some(a),
            Rem | FloorDiv | FloorMod if bits == 0 => (And, 0),
            FloorDiv if is_power => (ShrMasked, bits.trailing_zeros().into()),
            FloorMod if is_power => (And, bits - 1),
            Shl if bits < width => (ShlMasked, bits),
            Shr if bits < width => (ShrMasked, bits),
            ShlMasked | ShrMasked if bits >= width => (op, bits % width),
            _ => return None,
        };
        let constant = self.builder().bits(dtype, bits);
        Some(self.define(dtype, Op::Binary(op, a, constant)))
    }
}

/// Whether casting `first` to `last` gives the same with and without a stop at `middle`.
fn skips(first: DType, middle: DType, last: DType) -> bool {
    match (first.is_float(), middle.is_float()) {
        (true, true) => first.size() <= middle.size(),
        (false, true) => last.is_float() && middle == DType::Float64 && first.size() <= 4,
        (true, false) => false,
        (false, false) => {
            let (from, to) = (first.integer_range(), middle.integer_range());
            (to.0 <= from.0 && from.1 <= to.1) || (last.is_integer() && last.bits() <= middle.bits())
        }
    }
}
