//! NumPy's universal functions: their types, their inner loops, and how they are applied and reduced.
//! Knows nothing of Python scalars; a caller first gives those a dtype.

mod apply;
mod complex;
mod loops;
mod reduce;

pub use apply::{Trouble, Troubles, broadcast_operands, select};
pub use reduce::Reduction;

use super::{Error, Result};
use crate::scalar::{DType, Kind};
use loops::Loop;

/// An element-wise function. It prints and parses as NumPy's name. Functions of a kind stand together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Ufunc {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Fmod,
    Power,
    FloatPower,
    Maximum,
    Minimum,
    Fmax,
    Fmin,
    Gcd,
    Lcm,
    BitwiseAnd,
    BitwiseOr,
    BitwiseXor,
    LeftShift,
    RightShift,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    LogicalAnd,
    LogicalOr,
    LogicalXor,
    Arctan2,
    Hypot,
    Copysign,
    Nextafter,
    Logaddexp,
    Heaviside,
    Ldexp,
    Negative,
    Positive,
    Absolute,
    Sign,
    Square,
    Reciprocal,
    Conjugate,
    Invert,
    BitwiseCount,
    LogicalNot,
    Floor,
    Ceil,
    Trunc,
    Rint,
    Fabs,
    Sqrt,
    Cbrt,
    Exp,
    Exp2,
    Expm1,
    Log,
    Log2,
    Log10,
    Log1p,
    Sin,
    Cos,
    Tan,
    Arcsin,
    Arccos,
    Arctan,
    Sinh,
    Cosh,
    Tanh,
    Arcsinh,
    Arccosh,
    Arctanh,
    Radians,
    Degrees,
    Isnan,
    Isinf,
    Isfinite,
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

    /// Whether it gives bools, whatever its operands are.
    pub fn is_test(self) -> bool {
        self.is_comparison() || self.is_logical() || self.is_between(Self::Isnan, Self::Signbit)
    }

    /// Whether its result is always one of its operands.
    pub fn picks_an_operand(self) -> bool {
        self.is_between(Self::Maximum, Self::Fmin)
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
            || self.picks_an_operand()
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
            _ if self == Self::Ldexp && operands.last().is_some_and(|exponent| exponent.kind() >= Kind::Float) => &[],
            Float16 if self == Self::Nextafter => &[],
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
