use crate::scalar::{BinaryOp, CompareOp, DType, UnaryOp};

/// The integers from `low` to `high`, both included. A bool is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::passes) struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub(in crate::passes) const fn new(low: i128, high: i128) -> Interval {
        Interval { low, high }
    }

    pub(in crate::passes) const fn exactly(value: i128) -> Interval {
        Interval::new(value, value)
    }

    /// Every value of `dtype`. That of a float means nothing.
    pub(in crate::passes) const fn of(dtype: DType) -> Interval {
        let (low, high) = dtype.integer_range();
        Interval::new(low, high)
    }

    pub(super) fn single(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub(super) fn within(self, other: Interval) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    pub(super) fn hull(self, other: Interval) -> Interval {
        Interval::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub(super) fn meet(self, other: Interval) -> Option<Interval> {
        Some(Interval::new(self.low.max(other.low), self.high.min(other.high))).filter(|both| both.low <= both.high)
    }

    pub(super) fn plus(self, other: Interval) -> Interval {
        Interval::new(self.low.saturating_add(other.low), self.high.saturating_add(other.high))
    }

    pub(super) fn negated(self) -> Interval {
        Interval::new(self.high.saturating_neg(), self.low.saturating_neg())
    }

    pub(super) fn times(self, other: Interval) -> Interval {
        self.corners(other, i128::saturating_mul)
    }

    /// What is left after wrapping to `dtype`.
    pub(super) fn wrapped(self, dtype: DType) -> Interval {
        if self.within(Interval::of(dtype)) { self } else { Interval::of(dtype) }
    }

    /// Moves each end that `next` passes to a round number, so that a loop's ranges settle in a few turns.
    pub(super) fn widened(self, next: Interval, dtype: DType) -> Interval {
        let all = Interval::of(dtype);
        let low = [self.low, 1, 0, -1].into_iter().find(|&low| low <= next.low.min(self.low)).unwrap_or(all.low);
        Interval::new(low.max(all.low), if next.high > self.high { all.high } else { self.high })
    }

    /// The range of an operation that is monotone in each operand.
    fn corners(self, other: Interval, op: impl Fn(i128, i128) -> i128) -> Interval {
        let ends = |a| Interval::exactly(op(a, other.low)).hull(Interval::exactly(op(a, other.high)));
        ends(self.low).hull(ends(self.high))
    }

    fn magnitude(self) -> i128 {
        self.low.abs().max(self.high.abs())
    }

    /// Every value with no more bits than this one's.
    fn filled(self) -> Interval {
        let ones = ((self.high.max(-1 - self.low).max(0) as u128 + 1).next_power_of_two() - 1) as i128;
        Interval::new(if self.low < 0 { -1 - ones } else { 0 }, ones)
    }

    pub(super) fn unary(self, op: UnaryOp, dtype: DType) -> Interval {
        let range = match op {
            UnaryOp::Neg => self.negated(),
            UnaryOp::Not if dtype.is_signed() => self.negated().plus(Interval::exactly(-1)),
            UnaryOp::Not => self.negated().plus(Interval::exactly(dtype.mask().into())),
            UnaryOp::Abs => Interval::new(self.low.max(-self.high).max(0), self.magnitude()),
            UnaryOp::PopCount | UnaryOp::LeadingZeros | UnaryOp::TrailingZeros => Interval::new(0, dtype.bits().into()),
            UnaryOp::ReverseBits => Interval::of(dtype),
            // What is hidden from the driver must not be folded here either.
            UnaryOp::Opaque => Interval::of(dtype),
        };
        range.wrapped(dtype)
    }

    pub(super) fn binary(self, op: BinaryOp, other: Interval, dtype: DType) -> Interval {
        use BinaryOp::*;
        let (a, b, zero) = (self, other, Interval::exactly(0));
        let count_in_width = b.within(Interval::new(0, i128::from(dtype.bits()) - 1));
        let range = match op {
            Add => a.plus(b),
            Sub => a.plus(b.negated()),
            Mul => a.times(b),
            Div if b.low > 0 => a.corners(b, |a, b| a / b),
            FloorDiv if b.low > 0 => a.corners(b, i128::div_euclid),
            Div | FloorDiv if b.low == 0 => a.hull(zero),
            Div | FloorDiv => a.hull(a.negated()),
            Rem | FloorMod if a.low >= 0 && b.low >= 0 => Interval::new(0, a.high.min((b.high - 1).max(0))),
            Rem => Interval::new(a.low.max(1 - b.magnitude()), a.high.min(b.magnitude() - 1)).hull(zero),
            FloorMod => Interval::new(b.low + 1, b.high - 1).hull(zero),
            And if a.low >= 0 && b.low >= 0 => {
                Interval::new(if dtype == DType::Bool { a.low & b.low } else { 0 }, a.high.min(b.high))
            }
            And if a.low >= 0 || b.low >= 0 => Interval::new(0, if a.low >= 0 { a.high } else { b.high }),
            Or if a.low >= 0 && b.low >= 0 => Interval::new(a.low.max(b.low), a.hull(b).filled().high),
            And | Or | Xor => a.hull(b).filled(),
            Shl | ShlMasked if count_in_width => a.corners(b, |a, b| a.saturating_mul(1 << b)),
            Shr | ShrMasked if count_in_width => a.corners(b, |a, b| a >> b),
            Shr | ShrMasked => a.hull(zero),
            Min => Interval::new(a.low.min(b.low), a.high.min(b.high)),
            Max => Interval::new(a.low.max(b.low), a.high.max(b.high)),
            MulHigh | Shl | ShlMasked => Interval::of(dtype),
        };
        range.wrapped(dtype)
    }

    /// The values of this range that stand in relation `op` to some value of `other`.
    pub(super) fn satisfying(self, op: CompareOp, other: Interval) -> Option<Interval> {
        self.meet(match op {
            CompareOp::Eq => other,
            CompareOp::Ne if other.single() == Some(self.low) => Interval::new(self.low + 1, self.high),
            CompareOp::Ne if other.single() == Some(self.high) => Interval::new(self.low, self.high - 1),
            CompareOp::Ne => self,
            CompareOp::Lt => Interval::new(self.low, other.high - 1),
            CompareOp::Le => Interval::new(self.low, other.high),
            CompareOp::Gt => Interval::new(other.low + 1, self.high),
            CompareOp::Ge => Interval::new(other.low, self.high),
        })
    }

    pub(super) fn compared(self, op: CompareOp, other: Interval) -> Interval {
        Interval::new(
            self.satisfying(op.negated(), other).is_none().into(),
            self.satisfying(op, other).is_some().into(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scalar::Scalar;

    #[test]
    fn a_range_holds_every_result() {
        use BinaryOp::*;
        let ends = [-128, -9, -1, 0, 1, 2, 7, 8, 127];
        let ranges = || {
            ends.into_iter().flat_map(|low| {
                ends.into_iter().filter(move |&high| low <= high).map(move |high| Interval::new(low, high))
            })
        };
        let samples = |range: Interval| {
            (-10..=10).chain([-128, 127]).filter(move |&value| Interval::exactly(value).within(range))
        };
        for op in [Add, Sub, Mul, Div, Rem, FloorDiv, FloorMod, And, Or, Xor, Shl, Shr, ShlMasked, ShrMasked, Min, Max]
        {
            for (a, b) in ranges().flat_map(|a| ranges().map(move |b| (a, b))) {
                let range = a.binary(op, b, DType::Int8);
                for (x, y) in samples(a).flat_map(|x| samples(b).map(move |y| (x, y))) {
                    let bits = op.eval(DType::Int8, x as u8 as u64, y as u8 as u64);
                    let result = Scalar::from_bits(DType::Int8, bits).to_integer().unwrap();
                    assert!(Interval::exactly(result).within(range), "{x} {op} {y} of {a:?}, {b:?}");
                }
            }
        }
    }
}
