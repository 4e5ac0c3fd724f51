use super::{DType, float_bits, float_value, signed_value};

/// A function of the math library, on float32 or float64. Special values follow C99.
///
/// Arguments and the result have one float type, except where a variant says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum MathFn {
    Sqrt,
    /// `1 / sqrt(x)`.
    Rsqrt,
    Cbrt,
    Exp,
    Exp2,
    Exp10,
    Expm1,
    Log,
    Log2,
    Log10,
    Log1p,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Asinh,
    Acosh,
    Atanh,
    Erf,
    Erfc,
    Gamma,
    Lgamma,
    Floor,
    Ceil,
    Trunc,
    /// To the nearest whole number, ties to even.
    Rint,
    /// To the nearest whole number, ties away from zero, as C's `round`.
    Round,
    /// The first result of `frexp`.
    Mantissa,
    /// The second result of `frexp`, an int32: 0 for zero, infinities and NaN.
    Exponent,
    /// Gives a bool, as do the next three.
    IsNan,
    IsInf,
    IsFinite,
    SignBit,
    Pow,
    Atan2,
    Hypot,
    Fmod,
    Remainder,
    Copysign,
    Nextafter,
    /// The lesser argument, or the one that is not NaN.
    Fmin,
    Fmax,
    /// The second argument is an int32.
    Ldexp,
    /// `a * b + c`, rounded once.
    Fma,
}

use MathFn::*;

impl MathFn {
    pub(crate) fn arity(self) -> usize {
        match self {
            Fma => 3,
            Pow | Atan2 | Hypot | Fmod | Remainder | Copysign | Nextafter | Fmin | Fmax | Ldexp => 2,
            _ => 1,
        }
    }

    /// The type of argument `index` when the first has type `dtype`.
    pub(crate) fn argument_type(self, dtype: DType, index: usize) -> DType {
        if self == Ldexp && index == 1 { DType::Int32 } else { dtype }
    }

    pub(crate) fn result_type(self, dtype: DType) -> DType {
        match self {
            IsNan | IsInf | IsFinite | SignBit => DType::Bool,
            Exponent => DType::Int32,
            _ => dtype,
        }
    }

    /// The result's bits; arguments past the function's arity are ignored.
    /// Narrow floats are computed in float64 and rounded, which is right to about half an ULP.
    #[inline]
    pub(crate) fn eval(self, dtype: DType, [a, b, c]: [u64; 3]) -> u64 {
        let x = float_value(dtype, a);
        let single = |bits: u64| f32::from_bits(bits as u32);
        match self {
            IsNan => x.is_nan().into(),
            IsInf => x.is_infinite().into(),
            IsFinite => x.is_finite().into(),
            SignBit => a >> (dtype.bits().min(64) - 1),
            Exponent if x.is_finite() => (libm::frexp(x).1 as u32).into(),
            Exponent => 0,
            Ldexp => float_bits(dtype, libm::scalbn(x, signed_value(DType::Int32, b) as i32)),
            Nextafter if dtype == DType::Float32 => libm::nextafterf(single(a), single(b)).to_bits().into(),
            Fma if dtype == DType::Float32 => libm::fmaf(single(a), single(b), single(c)).to_bits().into(),
            Fma => float_bits(dtype, libm::fma(x, float_value(dtype, b), float_value(dtype, c))),
            _ => float_bits(dtype, self.on_f64(x, float_value(dtype, b))),
        }
    }

    /// A function of one or two floats, in float64. Those that take or give another type give NaN.
    #[inline]
    pub(crate) fn on_f64(self, x: f64, y: f64) -> f64 {
        match self {
            Sqrt => x.sqrt(),
            Rsqrt => 1.0 / x.sqrt(),
            Cbrt => libm::cbrt(x),
            Exp => libm::exp(x),
            Exp2 => libm::exp2(x),
            Exp10 => libm::exp10(x),
            Expm1 => libm::expm1(x),
            Log => libm::log(x),
            Log2 => libm::log2(x),
            Log10 => libm::log10(x),
            Log1p => libm::log1p(x),
            Sin => libm::sin(x),
            Cos => libm::cos(x),
            Tan => libm::tan(x),
            Asin => libm::asin(x),
            Acos => libm::acos(x),
            Atan => libm::atan(x),
            Sinh => libm::sinh(x),
            Cosh => libm::cosh(x),
            Tanh => libm::tanh(x),
            Asinh => libm::asinh(x),
            Acosh if x < 1.0 => f64::NAN,
            Acosh => libm::acosh(x),
            Atanh => libm::atanh(x),
            Erf => libm::erf(x),
            Erfc => libm::erfc(x),
            Gamma => libm::tgamma(x),
            Lgamma => libm::lgamma(x),
            Floor => x.floor(),
            Ceil => x.ceil(),
            Trunc => x.trunc(),
            Rint => x.round_ties_even(),
            Round => x.round(),
            Mantissa => libm::frexp(x).0,
            Pow => libm::pow(x, y),
            Atan2 => libm::atan2(x, y),
            Hypot => libm::hypot(x, y),
            Fmod => libm::fmod(x, y),
            Remainder => libm::remainder(x, y),
            Copysign => x.copysign(y),
            Nextafter => libm::nextafter(x, y),
            Fmin => libm::fmin(x, y),
            Fmax => libm::fmax(x, y),
            Exponent | IsNan | IsInf | IsFinite | SignBit | Ldexp | Fma => f64::NAN,
        }
    }
}
