use super::{DType, Kind, float_bits, float_value, signed_value};

/// An operation on one value, whose result has the same type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum UnaryOp {
    /// Integers wrap; a float's sign bit flips.
    Neg,
    /// Flips every bit of an integer or bool.
    Not,
    /// The least integer stays as it is; a float's sign bit clears.
    Abs,
    PopCount,
    /// The type's width for 0.
    LeadingZeros,
    /// The type's width for 0.
    TrailingZeros,
    ReverseBits,
    /// The value itself, hidden from a driver's optimiser.
    Opaque,
}

/// An operation on two values of one type, whose result has that type. Integers wrap and floats follow IEEE 754.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum BinaryOp {
    Add,
    Sub,
    Mul,
    /// The high half of the double-width product of integers.
    MulHigh,
    /// Integers truncate, as in C. As in WGSL, `x / 0` and `MIN / -1` give the dividend.
    Div,
    /// What is left by an integer `Div`; 0 for a zero divisor.
    Rem,
    /// Python's `//`. An integer over zero gives 0, a float what `Div` gives.
    FloorDiv,
    /// Python's `%`. An integer over zero gives 0, a float NaN.
    FloorMod,
    And,
    Or,
    Xor,
    /// A count past the width, or below zero, leaves 0.
    Shl,
    /// Arithmetic if signed. A count past the width, or below zero, leaves 0 or -1 by sign.
    Shr,
    /// The count is taken modulo the width, as in OpenCL C and WGSL.
    ShlMasked,
    ShrMasked,
    /// `b if b < a else a`, so a NaN wins only in first place, as in Python.
    Min,
    /// `b if b > a else a`.
    Max,
}

/// A comparison of two values of one type. Only `Ne` is true of a NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum CompareOp {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl UnaryOp {
    pub(crate) fn accepts(self, dtype: DType) -> bool {
        match self {
            UnaryOp::Neg | UnaryOp::Abs | UnaryOp::Opaque => dtype.is_integer() || dtype.is_float(),
            UnaryOp::Not => dtype.is_integer() || dtype == DType::Bool,
            UnaryOp::PopCount | UnaryOp::LeadingZeros | UnaryOp::TrailingZeros | UnaryOp::ReverseBits => {
                dtype.is_integer()
            }
        }
    }

    #[inline(always)]
    pub(crate) fn eval(self, dtype: DType, a: u64) -> u64 {
        let (mask, width) = (dtype.mask(), dtype.bits().min(64));
        match self {
            UnaryOp::Neg if dtype.is_float() => a ^ (1 << (width - 1)),
            UnaryOp::Neg => a.wrapping_neg() & mask,
            UnaryOp::Not => !a & mask,
            UnaryOp::Abs if dtype.is_float() => a & (mask >> 1),
            UnaryOp::Abs if dtype.is_signed() => signed_value(dtype, a).wrapping_abs() as u64 & mask,
            UnaryOp::Abs | UnaryOp::Opaque => a,
            UnaryOp::PopCount => a.count_ones().into(),
            UnaryOp::LeadingZeros => a.leading_zeros().wrapping_sub(64 - width).into(),
            UnaryOp::TrailingZeros => a.trailing_zeros().min(width).into(),
            UnaryOp::ReverseBits => a.reverse_bits() >> (64 - width),
        }
    }
}

impl BinaryOp {
    pub(crate) fn accepts(self, dtype: DType) -> bool {
        use BinaryOp::*;
        match self {
            Add | Sub | Mul | Div | FloorDiv | FloorMod | Min | Max => dtype.is_integer() || dtype.is_float(),
            And | Or | Xor => dtype.is_integer() || dtype == DType::Bool,
            MulHigh | Rem | Shl | Shr | ShlMasked | ShrMasked => dtype.is_integer(),
        }
    }

    #[inline(always)]
    pub(crate) fn eval(self, dtype: DType, a: u64, b: u64) -> u64 {
        match (self, dtype) {
            (BinaryOp::Min, _) => select(CompareOp::Lt.eval(dtype, b, a), b, a),
            (BinaryOp::Max, _) => select(CompareOp::Gt.eval(dtype, b, a), b, a),
            (_, DType::Float32) => self.on_floats(f32::from_bits(a as u32), f32::from_bits(b as u32)).to_bits().into(),
            _ if dtype.is_float() => float_bits(dtype, self.on_floats(float_value(dtype, a), float_value(dtype, b))),
            _ => self.on_integers(dtype, a, b) & dtype.mask(),
        }
    }

    #[inline(always)]
    fn on_floats<F: num_traits::Float>(self, a: F, b: F) -> F {
        match self {
            BinaryOp::Add => a + b,
            BinaryOp::Sub => a - b,
            BinaryOp::Mul => a * b,
            BinaryOp::Div => a / b,
            BinaryOp::FloorDiv => float_div_mod(a, b).0,
            BinaryOp::FloorMod => float_div_mod(a, b).1,
            _ => F::nan(),
        }
    }

    #[inline(always)]
    fn on_integers(self, dtype: DType, a: u64, b: u64) -> u64 {
        use BinaryOp::*;
        let width = u64::from(dtype.bits().min(64));
        let signed = dtype.is_signed();
        let (x, y) = (signed_value(dtype, a), signed_value(dtype, b));
        match self {
            Add => a.wrapping_add(b),
            Sub => a.wrapping_sub(b),
            Mul => a.wrapping_mul(b),
            MulHigh if signed => ((i128::from(x) * i128::from(y)) >> width) as u64,
            MulHigh => ((u128::from(a) * u128::from(b)) >> width) as u64,
            Div if b == 0 => a,
            Rem | FloorDiv | FloorMod if b == 0 => 0,
            Div if signed => x.wrapping_div(y) as u64,
            Rem if signed => x.wrapping_rem(y) as u64,
            FloorDiv if signed => (x.wrapping_div(y) - i64::from(x.wrapping_rem(y) != 0 && (x ^ y) < 0)) as u64,
            FloorMod if signed => {
                let rest = x.wrapping_rem(y);
                (if rest != 0 && (x ^ y) < 0 { rest + y } else { rest }) as u64
            }
            Div | FloorDiv => a / b,
            Rem | FloorMod => a % b,
            And => a & b,
            Or => a | b,
            Xor => a ^ b,
            Shl => select(b < width, a << (b & 63), 0),
            Shr if signed => (x >> b.min(63)) as u64,
            Shr => select(b < width, a >> (b & 63), 0),
            ShlMasked => a << (b & (width - 1)),
            ShrMasked if signed => (x >> (b & (width - 1))) as u64,
            ShrMasked => a >> (b & (width - 1)),
            Min | Max => a,
        }
    }
}

impl CompareOp {
    #[inline(always)]
    pub(crate) fn eval(self, dtype: DType, a: u64, b: u64) -> bool {
        match dtype.kind() {
            Kind::Float if dtype == DType::Float32 => self.holds(f32::from_bits(a as u32), f32::from_bits(b as u32)),
            Kind::Float => self.holds(float_value(dtype, a), float_value(dtype, b)),
            Kind::Signed => self.holds(signed_value(dtype, a), signed_value(dtype, b)),
            Kind::Bool | Kind::Unsigned | Kind::Complex => self.holds(a, b),
        }
    }

    #[inline(always)]
    pub(crate) fn holds<T: PartialOrd>(self, a: T, b: T) -> bool {
        match self {
            CompareOp::Eq => a == b,
            CompareOp::Ne => a != b,
            CompareOp::Lt => a < b,
            CompareOp::Le => a <= b,
            CompareOp::Gt => a > b,
            CompareOp::Ge => a >= b,
        }
    }

    /// The comparison that holds with its operands exchanged.
    pub(crate) fn mirrored(self) -> CompareOp {
        match self {
            CompareOp::Eq | CompareOp::Ne => self,
            CompareOp::Lt => CompareOp::Gt,
            CompareOp::Le => CompareOp::Ge,
            CompareOp::Gt => CompareOp::Lt,
            CompareOp::Ge => CompareOp::Le,
        }
    }

    /// The comparison that holds of integers exactly when this one does not.
    pub(crate) fn negated(self) -> CompareOp {
        match self {
            CompareOp::Eq => CompareOp::Ne,
            CompareOp::Ne => CompareOp::Eq,
            CompareOp::Lt => CompareOp::Ge,
            CompareOp::Le => CompareOp::Gt,
            CompareOp::Gt => CompareOp::Le,
            CompareOp::Ge => CompareOp::Lt,
        }
    }
}

#[inline(always)]
fn select(condition: bool, yes: u64, no: u64) -> u64 {
    if condition { yes } else { no }
}

/// Python's `divmod` on floats, with IEEE results in place of an exception.
fn float_div_mod<F: num_traits::Float>(a: F, b: F) -> (F, F) {
    let (zero, one) = (F::zero(), F::one());
    let rest = a % b;
    if b == zero {
        return (a / b, rest);
    }
    let wrong_sign = rest != zero && (rest < zero) != (b < zero);
    let quotient = (a - rest) / b - if wrong_sign { one } else { zero };
    let rest = if wrong_sign {
        rest + b
    } else if rest == zero {
        zero.copysign(b)
    } else {
        rest
    };
    let whole = quotient.floor();
    // The quotient is a whole number but for the division's rounding.
    let whole = if quotient - whole > one / (one + one) { whole + one } else { whole };
    (if quotient == zero { zero.copysign(a / b) } else { whole }, rest)
}
