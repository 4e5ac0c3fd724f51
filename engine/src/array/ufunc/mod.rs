//! NumPy's universal functions: their types, their inner loops, and how they are applied and reduced.
//! Knows nothing of Python scalars; a caller first gives those a dtype.

mod apply;
mod complex;
mod loops;
mod reduce;

pub use apply::{Trouble, broadcast_operands, select};
pub use reduce::Reduction;

use super::{Error, Result};
use crate::scalar::{DType, Kind};
use loops::Loop;

/// An element-wise function. It prints and parses as NumPy's name, and its comment here is its line of the manual.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::EnumMessage,
    strum::VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum Ufunc {
    /// The sum, `x1 + x2`.
    Add,
    /// The difference, `x1 - x2`.
    Subtract,
    /// The product, `x1 * x2`.
    Multiply,
    /// The true quotient, `x1 / x2`.
    Divide,
    /// The quotient rounded down, `x1 // x2`.
    FloorDivide,
    /// The remainder with the sign of the divisor, `x1 % x2`.
    Remainder,
    /// The remainder with the sign of the dividend.
    Fmod,
    /// `x1 ** x2`.
    Power,
    /// `x1 ** x2` in float64 at least.
    FloatPower,
    /// The greater value; NaN wins.
    Maximum,
    /// The lesser value; NaN wins.
    Minimum,
    /// The greater value; NaN loses.
    Fmax,
    /// The lesser value; NaN loses.
    Fmin,
    /// The greatest common divisor.
    Gcd,
    /// The least common multiple.
    Lcm,
    /// `x1 & x2`.
    BitwiseAnd,
    /// `x1 | x2`.
    BitwiseOr,
    /// `x1 ^ x2`.
    BitwiseXor,
    /// `x1 << x2`.
    LeftShift,
    /// `x1 >> x2`.
    RightShift,
    /// `x1 == x2`.
    Equal,
    /// `x1 != x2`.
    NotEqual,
    /// `x1 < x2`.
    Less,
    /// `x1 <= x2`.
    LessEqual,
    /// `x1 > x2`.
    Greater,
    /// `x1 >= x2`.
    GreaterEqual,
    /// Whether both are true.
    LogicalAnd,
    /// Whether either is true.
    LogicalOr,
    /// Whether exactly one is true.
    LogicalXor,
    /// The angle of the point (x2, x1), from -pi to pi.
    Arctan2,
    /// `sqrt(x1**2 + x2**2)`, without overflow.
    Hypot,
    /// The size of x1 with the sign of x2.
    Copysign,
    /// The float next to x1 on the side of x2.
    Nextafter,
    /// `log(exp(x1) + exp(x2))`, without overflow.
    Logaddexp,
    /// 0 below zero, x2 at zero, 1 above.
    Heaviside,
    /// `x1 * 2**x2`.
    Ldexp,
    /// `-x`.
    Negative,
    /// `+x`.
    Positive,
    /// The absolute value.
    Absolute,
    /// -1, 0 or 1.
    Sign,
    /// `x * x`.
    Square,
    /// `1 / x`, in the type of x.
    Reciprocal,
    /// The complex conjugate.
    Conjugate,
    /// `~x`.
    Invert,
    /// The number of 1 bits in the absolute value.
    BitwiseCount,
    /// Whether it is false.
    LogicalNot,
    /// Rounds down.
    Floor,
    /// Rounds up.
    Ceil,
    /// Rounds towards zero.
    Trunc,
    /// Rounds to the nearest whole number, ties to even.
    Rint,
    /// The absolute value, as a float.
    Fabs,
    /// The square root.
    Sqrt,
    /// The cube root.
    Cbrt,
    /// `e ** x`.
    Exp,
    /// `2 ** x`.
    Exp2,
    /// `exp(x) - 1`, accurate near zero.
    Expm1,
    /// The natural logarithm.
    Log,
    /// The logarithm to base 2.
    Log2,
    /// The logarithm to base 10.
    Log10,
    /// `log(1 + x)`, accurate near zero.
    Log1p,
    /// The sine of an angle in radians.
    Sin,
    /// The cosine of an angle in radians.
    Cos,
    /// The tangent of an angle in radians.
    Tan,
    /// The inverse sine.
    Arcsin,
    /// The inverse cosine.
    Arccos,
    /// The inverse tangent.
    Arctan,
    /// The hyperbolic sine.
    Sinh,
    /// The hyperbolic cosine.
    Cosh,
    /// The hyperbolic tangent.
    Tanh,
    /// The inverse hyperbolic sine.
    Arcsinh,
    /// The inverse hyperbolic cosine.
    Arccosh,
    /// The inverse hyperbolic tangent.
    Arctanh,
    /// Degrees to radians.
    Radians,
    /// Radians to degrees.
    Degrees,
    /// Whether it is NaN.
    Isnan,
    /// Whether it is infinite.
    Isinf,
    /// Whether it is neither NaN nor infinite.
    Isfinite,
    /// Whether the sign bit is set.
    Signbit,
}

/// How one application is computed.
#[derive(Clone, Copy)]
struct Plan {
    inner: Loop,
    /// NumPy's result type, to which the loop's results are rounded or wrapped.
    result: DType,
}

impl Ufunc {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn arity(self) -> usize {
        if self.is_between(Self::Add, Self::Ldexp) { 2 } else { 1 }
    }

    pub fn is_comparison(self) -> bool {
        self.is_between(Self::Equal, Self::GreaterEqual)
    }

    pub fn is_logical(self) -> bool {
        self.is_between(Self::LogicalAnd, Self::LogicalXor) || self == Self::LogicalNot
    }

    /// Whether integer operands become floats.
    pub fn needs_floats(self) -> bool {
        matches!(self, Self::Divide | Self::FloatPower)
            || self.is_between(Self::Arctan2, Self::Ldexp)
            || self.is_between(Self::Rint, Self::Signbit)
    }

    fn is_between(self, first: Self, last: Self) -> bool {
        (first as u8..=last as u8).contains(&(self as u8))
    }

    /// The result of reducing no elements.
    pub fn identity(self) -> Option<i64> {
        match self {
            Self::Add | Self::BitwiseOr | Self::BitwiseXor | Self::LogicalOr | Self::LogicalXor => Some(0),
            Self::Gcd | Self::Hypot => Some(0),
            Self::Multiply | Self::LogicalAnd => Some(1),
            Self::BitwiseAnd => Some(-1),
            _ => None,
        }
    }

    /// The dtype in which NumPy computes, given those of the operands.
    pub fn working_type(self, operands: &[DType]) -> DType {
        let common = operands.iter().copied().fold(DType::Bool, DType::promote);
        let has_bool_form = matches!(self, Self::Add | Self::Multiply | Self::Absolute | Self::Invert)
            || self.is_between(Self::Maximum, Self::Fmin)
            || self.is_between(Self::BitwiseAnd, Self::BitwiseXor)
            || self.is_between(Self::Floor, Self::Trunc)
            || self.is_comparison();
        match self {
            _ if self.is_logical() => DType::Bool,
            Self::Divide if common.kind() < Kind::Float => DType::Float64,
            Self::FloatPower => common.promote(DType::Float64),
            Self::Ldexp => operands.first().map_or(common, |first| first.promote(DType::Float16)),
            _ if self.needs_floats() => operands.iter().copied().fold(DType::Float16, DType::promote),
            _ if common == DType::Bool && !has_bool_form => DType::Int8,
            _ => common,
        }
    }

    pub fn result_type(self, operands: &[DType]) -> Result<DType> {
        Ok(self.plan(operands)?.result)
    }

    fn plan(self, operands: &[DType]) -> Result<Plan> {
        use DType::*;
        if operands.iter().all(|&dtype| dtype == Bool) {
            self.refuse_booleans()?;
        }
        let working = self.working_type(operands);
        let lanes: &[DType] = match working {
            Bool => &[Bool, Int64],
            Int32 => &[Int32, Int64],
            UInt64 => &[UInt64, Int64],
            Int8 | Int16 | Int64 | UInt8 | UInt16 | UInt32 => &[Int64],
            Float16 | Float32 => &[Float32, Float64],
            Float64 => &[Float64],
            Complex64 | Complex128 => &[Complex128],
        };
        let inner = lanes.iter().find_map(|&lane| loops::find(self, lane)).ok_or_else(|| {
            Error::wrong_type(format!(
                "ufunc '{self}' not supported for the input types, and the inputs could not be safely coerced to any \
                 supported types according to the casting rule ''safe''"
            ))
        })?;
        let result = match self {
            _ if inner.gives == Bool => Bool,
            Self::Absolute => working.real(),
            Self::BitwiseCount => UInt8,
            _ => working,
        };
        Ok(Plan { inner, result })
    }

    fn refuse_booleans(self) -> Result<()> {
        let message = match self {
            Self::Subtract => {
                "numpy boolean subtract, the `-` operator, is not supported, use the bitwise_xor, the `^` operator, or \
                 the logical_xor function instead."
            }
            Self::Negative => {
                "The numpy boolean negative, the `-` operator, is not supported, use the `~` operator or the \
                 logical_not function instead."
            }
            _ => return Ok(()),
        };
        Err(Error::wrong_type(message))
    }
}

/// Whether NumPy's `same_kind` rule lets `from` be stored as `to`.
pub fn casts_within_kind(from: DType, to: DType) -> bool {
    from.kind() <= to.kind()
}
