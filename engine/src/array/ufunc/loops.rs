//! The inner loops, over packed chunks of a few *lane* types. Narrower dtypes are widened to a lane and back.
//!
//! Cheap operations get a vectorised loop of their own; costly or rare ones share a loop and a function pointer.

use bytemuck::{cast_slice, cast_slice_mut};
use num_complex::Complex64;

use super::{Ufunc, complex};
use crate::array::{Element, Flag};
use crate::scalar::DType;

#[derive(Clone, Copy)]
pub struct Loop {
    /// The dtype of every operand.
    pub takes: DType,
    pub gives: DType,
    body: Body,
}

#[derive(Clone, Copy)]
enum Body {
    Own(fn(&[u8], &[u8], &mut [u8])),
    Signed(fn(i64, i64) -> i64),
    Real1(fn(f64) -> f64),
    Real2(fn(f64, f64) -> f64),
    Complex1(fn(Complex64) -> Complex64),
    Complex2(fn(Complex64, Complex64) -> Complex64),
    ComplexTest(fn(Complex64, Complex64) -> bool),
}

impl Loop {
    /// A function of one operand is given it twice.
    pub fn run(&self, a: &[u8], b: &[u8], out: &mut [u8]) {
        match self.body {
            Body::Own(body) => body(a, b, out),
            Body::Signed(function) => map(a, b, out, function),
            Body::Real1(function) => map(a, b, out, |x, _| function(x)),
            Body::Real2(function) => map(a, b, out, function),
            Body::Complex1(function) => map(a, b, out, |z, _| function(z)),
            Body::Complex2(function) => map(a, b, out, function),
            Body::ComplexTest(test) => map(a, b, out, |z, w| Flag::from(test(z, w))),
        }
    }
}

#[inline(always)]
fn map<T: Element, R: Element>(a: &[u8], b: &[u8], out: &mut [u8], function: impl Fn(T, T) -> R) {
    for ((slot, &x), &y) in cast_slice_mut::<u8, R>(out).iter_mut().zip(cast_slice(a)).zip(cast_slice(b)) {
        *slot = function(x, y);
    }
}

/// A loop of its own, from `$takes` to `$gives`.
macro_rules! own {
    ($takes:ty => $gives:ty, |$x:ident, $y:pat_param| $result:expr) => {
        Loop {
            takes: <$takes>::DTYPE,
            gives: <$gives>::DTYPE,
            body: Body::Own(|a, b, out| map(a, b, out, |$x: $takes, $y: $takes| <$gives>::from($result))),
        }
    };
    ($lane:ty, |$x:ident, $y:pat_param| $result:expr) => {
        own!($lane => $lane, |$x, $y| $result)
    };
}

/// The comparisons, for a lane whose Rust operators mean what NumPy's do.
macro_rules! comparison {
    ($ufunc:expr, $lane:ty) => {
        match $ufunc {
            Ufunc::Equal => own!($lane => Flag, |x, y| x == y),
            Ufunc::NotEqual => own!($lane => Flag, |x, y| x != y),
            Ufunc::Less => own!($lane => Flag, |x, y| x < y),
            Ufunc::LessEqual => own!($lane => Flag, |x, y| x <= y),
            Ufunc::Greater => own!($lane => Flag, |x, y| x > y),
            Ufunc::GreaterEqual => own!($lane => Flag, |x, y| x >= y),
            _ => return None,
        }
    };
}

/// What float32 and float64 both have loops of their own for.
macro_rules! float_arithmetic {
    ($ufunc:expr, $lane:ty, otherwise $rest:expr) => {
        match $ufunc {
            Ufunc::Add => own!($lane, |x, y| x + y),
            Ufunc::Subtract => own!($lane, |x, y| x - y),
            Ufunc::Multiply => own!($lane, |x, y| x * y),
            Ufunc::Divide => own!($lane, |x, y| x / y),
            Ufunc::Square => own!($lane, |x, _| x * x),
            Ufunc::Sqrt => own!($lane, |x, _| x.sqrt()),
            Ufunc::Negative => own!($lane, |x, _| -x),
            Ufunc::Absolute | Ufunc::Fabs => own!($lane, |x, _| x.abs()),
            Ufunc::Maximum => own!($lane, |x, y| if x > y || x.is_nan() { x } else { y }),
            Ufunc::Minimum => own!($lane, |x, y| if x < y || x.is_nan() { x } else { y }),
            _ => $rest,
        }
    };
}

pub fn find(ufunc: Ufunc, lane: DType) -> Option<Loop> {
    match lane {
        DType::Bool => boolean(ufunc),
        DType::Int32 => narrow_signed(ufunc),
        DType::Int64 => signed(ufunc),
        DType::UInt64 => unsigned(ufunc),
        DType::Float32 => single(ufunc),
        DType::Float64 => double(ufunc),
        DType::Complex128 => complex(ufunc),
        _ => None,
    }
}

fn boolean(ufunc: Ufunc) -> Option<Loop> {
    use Ufunc::*;
    Some(match ufunc {
        LogicalAnd | BitwiseAnd | Multiply | Minimum => own!(Flag, |x, y| x.is_set() & y.is_set()),
        LogicalOr | BitwiseOr | Add | Maximum => own!(Flag, |x, y| x.is_set() | y.is_set()),
        LogicalXor | BitwiseXor | NotEqual => own!(Flag, |x, y| x.is_set() ^ y.is_set()),
        Equal => own!(Flag, |x, y| x.is_set() == y.is_set()),
        LogicalNot | Invert => own!(Flag, |x, _| !x.is_set()),
        _ => return None,
    })
}

fn narrow_signed(ufunc: Ufunc) -> Option<Loop> {
    Some(match ufunc {
        Ufunc::Add => own!(i32, |x, y| x.wrapping_add(y)),
        Ufunc::Subtract => own!(i32, |x, y| x.wrapping_sub(y)),
        Ufunc::Multiply => own!(i32, |x, y| x.wrapping_mul(y)),
        _ => return None,
    })
}

/// Also serves uint64, wherever the sign makes no difference to the bits.
fn signed(ufunc: Ufunc) -> Option<Loop> {
    use Ufunc::*;
    let function: fn(i64, i64) -> i64 = match ufunc {
        Add => return Some(own!(i64, |x, y| x.wrapping_add(y))),
        Subtract => return Some(own!(i64, |x, y| x.wrapping_sub(y))),
        Multiply => return Some(own!(i64, |x, y| x.wrapping_mul(y))),
        BitwiseAnd => return Some(own!(i64, |x, y| x & y)),
        Maximum | Fmax => i64::max,
        Minimum | Fmin => i64::min,
        BitwiseOr => |x, y| x | y,
        BitwiseXor => |x, y| x ^ y,
        FloorDivide => |x, y| if y == 0 { 0 } else { x.wrapping_div(y) - i64::from(overshoots(x.wrapping_rem(y), y)) },
        Remainder => |x, y| x.checked_rem(y).map_or(0, |rest| if overshoots(rest, y) { rest + y } else { rest }),
        Fmod => |x, y| x.checked_rem(y).unwrap_or(0),
        Power => |x, y| wrapping_power(x, y as u64),
        Gcd => |x, y| gcd(x.unsigned_abs(), y.unsigned_abs()) as i64,
        Lcm => |x, y| lcm(x.unsigned_abs(), y.unsigned_abs()) as i64,
        LeftShift => |x, y| if (0..64).contains(&y) { x << y } else { 0 },
        RightShift => |x, y| x >> (y as u64).min(63),
        Negative => |x, _| x.wrapping_neg(),
        Positive | Conjugate | Floor | Ceil | Trunc => |x, _| x,
        Absolute => |x, _| x.wrapping_abs(),
        Sign => |x, _| x.signum(),
        Square => |x, _| x.wrapping_mul(x),
        Reciprocal => |x, _| 1i64.checked_div(x).unwrap_or(0),
        Invert => |x, _| !x,
        BitwiseCount => |x, _| x.unsigned_abs().count_ones().into(),
        _ => return Some(comparison!(ufunc, i64)),
    };
    Some(Loop { takes: DType::Int64, gives: DType::Int64, body: Body::Signed(function) })
}

/// The functions here share the signed loop, so they are handed their operands' bits as `i64`.
fn unsigned(ufunc: Ufunc) -> Option<Loop> {
    use Ufunc::*;
    let function: fn(i64, i64) -> i64 = match ufunc {
        Maximum | Fmax => |x, y| (x as u64).max(y as u64) as i64,
        Minimum | Fmin => |x, y| (x as u64).min(y as u64) as i64,
        FloorDivide => |x, y| (x as u64).checked_div(y as u64).unwrap_or(0) as i64,
        Remainder | Fmod => |x, y| (x as u64).checked_rem(y as u64).unwrap_or(0) as i64,
        Gcd => |x, y| gcd(x as u64, y as u64) as i64,
        Lcm => |x, y| lcm(x as u64, y as u64) as i64,
        RightShift => |x, y| if (0..64).contains(&y) { (x as u64 >> y) as i64 } else { 0 },
        Absolute => |x, _| x,
        Sign => |x, _| (x != 0).into(),
        Reciprocal => |x, _| (x == 1).into(),
        BitwiseCount => |x, _| x.count_ones().into(),
        _ => return Some(comparison!(ufunc, u64)),
    };
    Some(Loop { takes: DType::UInt64, gives: DType::UInt64, body: Body::Signed(function) })
}

fn single(ufunc: Ufunc) -> Option<Loop> {
    Some(float_arithmetic!(ufunc, f32, otherwise match ufunc {
        Ufunc::Nextafter => own!(f32, |x, y| libm::nextafterf(x, y)),
        _ => comparison!(ufunc, f32),
    }))
}

fn double(ufunc: Ufunc) -> Option<Loop> {
    Some(float_arithmetic!(ufunc, f64, otherwise match ufunc {
        Ufunc::Isnan => own!(f64 => Flag, |x, _| x.is_nan()),
        Ufunc::Isinf => own!(f64 => Flag, |x, _| x.is_infinite()),
        Ufunc::Isfinite => own!(f64 => Flag, |x, _| x.is_finite()),
        Ufunc::Signbit => own!(f64 => Flag, |x, _| x.is_sign_negative()),
        _ => match real_function(ufunc) {
            Some(body) => Loop { takes: DType::Float64, gives: DType::Float64, body },
            None => comparison!(ufunc, f64),
        },
    }))
}

/// The platform's functions are used where Rust passes them through, since they are the ones that NumPy calls.
fn real_function(ufunc: Ufunc) -> Option<Body> {
    use Body::{Real1, Real2};
    use Ufunc::*;
    Some(match ufunc {
        FloorDivide => Real2(|x, y| floor_divide(x, y).0),
        Remainder => Real2(|x, y| floor_divide(x, y).1),
        Fmod => Real2(|x, y| x % y),
        Power | FloatPower => Real2(|x, y| if y == 2.0 { x * x } else { x.powf(y) }),
        Fmax => Real2(f64::max),
        Fmin => Real2(f64::min),
        Arctan2 => Real2(f64::atan2),
        Hypot => Real2(f64::hypot),
        Copysign => Real2(f64::copysign),
        Nextafter => Real2(libm::nextafter),
        Logaddexp => {
            Real2(|x, y| x.max(y) + if x == y { std::f64::consts::LN_2 } else { (-(x - y).abs()).exp().ln_1p() })
        }
        Heaviside => Real2(|x, at_zero| if x == 0.0 { at_zero } else { x.signum() / 2.0 + 0.5 }),
        Ldexp => Real2(|x, exponent| libm::scalbn(x, exponent as i32)),
        Positive | Conjugate => Real1(|x| x),
        Sign => Real1(|x| if x == 0.0 { 0.0 } else { x.signum() }),
        Reciprocal => Real1(f64::recip),
        Floor => Real1(f64::floor),
        Ceil => Real1(f64::ceil),
        Trunc => Real1(f64::trunc),
        Rint => Real1(f64::round_ties_even),
        Cbrt => Real1(libm::cbrt),
        Exp => Real1(f64::exp),
        Exp2 => Real1(f64::exp2),
        Expm1 => Real1(f64::exp_m1),
        Log => Real1(f64::ln),
        Log2 => Real1(f64::log2),
        Log10 => Real1(f64::log10),
        Log1p => Real1(f64::ln_1p),
        Sin => Real1(f64::sin),
        Cos => Real1(f64::cos),
        Tan => Real1(f64::tan),
        Arcsin => Real1(f64::asin),
        Arccos => Real1(f64::acos),
        Arctan => Real1(f64::atan),
        Sinh => Real1(f64::sinh),
        Cosh => Real1(f64::cosh),
        Tanh => Real1(f64::tanh),
        Arcsinh => Real1(libm::asinh),
        Arccosh => Real1(|x| if x < 1.0 { f64::NAN } else { libm::acosh(x) }),
        Arctanh => Real1(libm::atanh),
        Radians => Real1(f64::to_radians),
        Degrees => Real1(f64::to_degrees),
        _ => return None,
    })
}

fn complex(ufunc: Ufunc) -> Option<Loop> {
    use Body::{Complex1, Complex2, ComplexTest};
    use Ufunc::*;
    let body = match ufunc {
        Add => return Some(own!(Complex64, |z, w| z + w)),
        Multiply => return Some(own!(Complex64, |z, w| z * w)),
        Absolute => return Some(own!(Complex64 => f64, |z, _| z.norm())),
        Subtract => Complex2(|z, w| z - w),
        Divide => Complex2(complex::divide),
        Power | FloatPower => Complex2(complex::power),
        Fmax => Complex2(|z, w| if (z.re, z.im) >= (w.re, w.im) || w.is_nan() { z } else { w }),
        Fmin => Complex2(|z, w| if (z.re, z.im) <= (w.re, w.im) || w.is_nan() { z } else { w }),
        Maximum => Complex2(|z, w| if (z.re, z.im) >= (w.re, w.im) || z.is_nan() { z } else { w }),
        Minimum => Complex2(|z, w| if (z.re, z.im) <= (w.re, w.im) || z.is_nan() { z } else { w }),
        Equal => ComplexTest(|z, w| z == w),
        NotEqual => ComplexTest(|z, w| z != w),
        Less => ComplexTest(|z, w| (z.re, z.im) < (w.re, w.im)),
        LessEqual => ComplexTest(|z, w| (z.re, z.im) <= (w.re, w.im)),
        Greater => ComplexTest(|z, w| (z.re, z.im) > (w.re, w.im)),
        GreaterEqual => ComplexTest(|z, w| (z.re, z.im) >= (w.re, w.im)),
        Isnan => ComplexTest(|z, _| z.is_nan()),
        Isinf => ComplexTest(|z, _| z.re.is_infinite() || z.im.is_infinite()),
        Isfinite => ComplexTest(|z, _| z.is_finite()),
        _ => Complex1(complex::function(ufunc)?),
    };
    let gives = if matches!(body, ComplexTest(_)) { DType::Bool } else { DType::Complex128 };
    Some(Loop { takes: DType::Complex128, gives, body })
}

/// Whether a truncating division that left `rest` went one past the floor.
fn overshoots(rest: i64, divisor: i64) -> bool {
    rest != 0 && (rest < 0) != (divisor < 0)
}

/// Python's `divmod`, with IEEE results for a zero divisor.
fn floor_divide(x: f64, y: f64) -> (f64, f64) {
    let mut rest = x % y;
    if y == 0.0 {
        return (x / y, rest);
    }
    let mut quotient = (x - rest) / y;
    if rest == 0.0 {
        rest = 0f64.copysign(y);
    } else if (y < 0.0) != (rest < 0.0) {
        rest += y;
        quotient -= 1.0;
    }
    (if quotient == 0.0 { 0f64.copysign(x / y) } else { quotient.round() }, rest)
}

fn wrapping_power(mut base: i64, mut exponent: u64) -> i64 {
    let mut result = 1i64;
    while exponent > 0 {
        if exponent & 1 == 1 {
            result = result.wrapping_mul(base);
        }
        base = base.wrapping_mul(base);
        exponent >>= 1;
    }
    result
}

fn gcd(mut x: u64, mut y: u64) -> u64 {
    while y != 0 {
        (x, y) = (y, x % y);
    }
    x
}

fn lcm(x: u64, y: u64) -> u64 {
    x.checked_div(gcd(x, y)).unwrap_or(0).wrapping_mul(y)
}
