//! `math`. What is not a call of one float function is in `math.py`.

use std::f64::consts;

use crate::host::protocol::whole_float;
use crate::host::{Args, Error, Member, Module, Result, Value, Vm, constant, function};

pub static MATH: Module = Module::new("math", "Functions of real numbers.", &[CONSTANTS, UNARY, OTHERS])
    .with_python(&[include_str!("math.py")]);

const CONSTANTS: &[Member] = &[
    constant("pi", "π.", |_| Ok(consts::PI.into())),
    constant("tau", "2π.", |_| Ok(consts::TAU.into())),
    constant("e", "The base of natural logarithms.", |_| Ok(consts::E.into())),
    constant("inf", "Infinity.", |_| Ok(f64::INFINITY.into())),
    constant("nan", "Not a number.", |_| Ok(f64::NAN.into())),
];

macro_rules! unary {
    ($($name:ident $compute:expr, $infinity:ident, $doc:literal;)*) => {
        &[$(function(concat!(stringify!($name), "(x, /)"), $doc, |vm, args| {
            let (x, compute): (f64, fn(f64) -> f64) = (vm.float(&args[0])?, $compute);
            checked(vm, compute(x), &[x], Infinity::$infinity)
        })),*]
    };
}

const UNARY: &[Member] = unary! {
    sqrt f64::sqrt, Pole, "The square root.";
    cbrt libm::cbrt, Pole, "The cube root.";
    exp f64::exp, Overflow, "e to the power x.";
    exp2 f64::exp2, Overflow, "2 to the power x.";
    expm1 libm::expm1, Overflow, "`exp(x) - 1`, accurate near 0.";
    log1p libm::log1p, Pole, "`log(1 + x)`, accurate near 0.";
    sin f64::sin, Pole, "The sine.";
    cos f64::cos, Pole, "The cosine.";
    tan f64::tan, Pole, "The tangent.";
    asin f64::asin, Pole, "The inverse sine.";
    acos f64::acos, Pole, "The inverse cosine.";
    atan f64::atan, Pole, "The inverse tangent.";
    sinh f64::sinh, Overflow, "The hyperbolic sine.";
    cosh f64::cosh, Overflow, "The hyperbolic cosine.";
    tanh f64::tanh, Pole, "The hyperbolic tangent.";
    asinh libm::asinh, Pole, "The inverse hyperbolic sine.";
    acosh libm::acosh, Pole, "The inverse hyperbolic cosine.";
    atanh libm::atanh, Pole, "The inverse hyperbolic tangent.";
    erf libm::erf, Pole, "The error function.";
    erfc libm::erfc, Pole, "`1 - erf(x)`, accurate for large x.";
    gamma |x| if x == 0.0 { f64::NAN } else { libm::tgamma(x) }, Overflow, "The gamma function.";
    lgamma libm::lgamma, Pole, "The logarithm of the gamma function's size.";
    fabs f64::abs, Pole, "The size, as a float.";
    degrees f64::to_degrees, Overflow, "Radians in degrees.";
    radians f64::to_radians, Pole, "Degrees in radians.";
    ulp |x| x.abs().next_up().min(f64::MAX) - x.abs().min(f64::MAX.next_down()), Overflow, "The value of the last bit.";
};

const OTHERS: &[Member] = &[
    function("log(x, base=None, /)", "The logarithm, natural unless a base is given.", |vm, args| {
        let own = logarithm(vm, &args[0], f64::ln)?;
        let Some(base) = args.given(1) else { return Ok(own) };
        let base = logarithm(vm, base, f64::ln)?;
        vm.binary(crate::syntax::BinaryOperator::Divide, &own, &base)
    }),
    function("log2(x, /)", "The logarithm to base 2.", |vm, args| logarithm(vm, &args[0], f64::log2)),
    function("log10(x, /)", "The logarithm to base 10.", |vm, args| logarithm(vm, &args[0], f64::log10)),
    function("floor(x, /)", "The greatest integer not above x.", |vm, args| {
        integral(vm, args, "__floor__", f64::floor)
    }),
    function("ceil(x, /)", "The least integer not below x.", |vm, args| integral(vm, args, "__ceil__", f64::ceil)),
    function("trunc(x, /)", "The integer part.", |vm, args| integral(vm, args, "__trunc__", f64::trunc)),
    function("isnan(x, /)", "Whether it is not a number.", |vm, args| Ok(vm.float(&args[0])?.is_nan().into())),
    function("isinf(x, /)", "Whether it is infinite.", |vm, args| Ok(vm.float(&args[0])?.is_infinite().into())),
    function("isfinite(x, /)", "Whether it is neither infinite nor NaN.", |vm, args| {
        Ok(vm.float(&args[0])?.is_finite().into())
    }),
    function("pow(x, y, /)", "x to the power y, as a float.", |vm, args| {
        let (x, y): (f64, f64) = args.unpack(vm)?;
        checked(vm, x.powf(y), &[x, y], if x == 0.0 { Infinity::Pole } else { Infinity::Overflow })
    }),
    function("atan2(y, x, /)", "The angle of the point (x, y).", |vm, args| binary(vm, args, f64::atan2)),
    function("copysign(x, y, /)", "The size of x with the sign of y.", |vm, args| binary(vm, args, f64::copysign)),
    function("fmod(x, y, /)", "The remainder, with the sign of x.", |vm, args| binary(vm, args, libm::fmod)),
    function("remainder(x, y, /)", "x less the nearest multiple of y.", |vm, args| binary(vm, args, libm::remainder)),
    function("nextafter(x, y, /)", "The next float after x towards y.", |vm, args| binary(vm, args, libm::nextafter)),
    function("ldexp(x, i, /)", "`x * 2**i`.", |vm, args| binary(vm, args, |x, i| libm::ldexp(x, i as i32))),
    function("hypot(*coordinates)", "The length of a vector.", |vm, args| {
        Ok(args.get::<Vec<f64>>(vm, 0)?.into_iter().fold(0.0, f64::hypot).into())
    }),
    function("frexp(x, /)", "The mantissa and the exponent.", |vm, args| {
        let (mantissa, exponent) = libm::frexp(vm.float(&args[0])?);
        Ok(Value::tuple([Value::from(mantissa), exponent.into()]))
    }),
    function("modf(x, /)", "The fractional and the whole part.", |vm, args| {
        Ok(Value::tuple(<[f64; 2]>::from(libm::modf(vm.float(&args[0])?))))
    }),
    function("isqrt(n, /)", "The integer part of the square root.", |vm, args| match vm.big_int(&args[0])? {
        n if n < 0.into() => Err(Error::value_error("isqrt() argument must be nonnegative")),
        n => Ok(n.sqrt().into()),
    }),
];

/// What an infinite result of finite arguments means.
enum Infinity {
    Pole,
    Overflow,
}

fn checked(vm: &Vm, result: f64, arguments: &[f64], infinity: Infinity) -> Result<Value> {
    let is_new_infinity = result.is_infinite() && arguments.iter().all(|x| x.is_finite());
    match infinity {
        _ if result.is_finite() || vm.follows_numba() => Ok(result.into()),
        Infinity::Overflow if is_new_infinity => Err(Error::overflow_error("math range error")),
        _ if is_new_infinity || (result.is_nan() && !arguments.iter().any(|x| x.is_nan())) => {
            Err(Error::value_error("math domain error"))
        }
        _ => Ok(result.into()),
    }
}

fn binary(vm: &mut Vm, args: &Args, compute: fn(f64, f64) -> f64) -> Result<Value> {
    let (x, y) = args.unpack(vm)?;
    checked(vm, compute(x, y), &[x, y], Infinity::Overflow)
}

fn logarithm(vm: &mut Vm, x: &Value, compute: fn(f64) -> f64) -> Result<Value> {
    // An integer may be too large for a float while its logarithm is not.
    let (x, dropped_bits) = match x {
        Value::BigInt(x) if x.bits() > 1000 => (vm.float(&(&**x >> (x.bits() - 64)).into())?, x.bits() - 64),
        _ => (vm.float(x)?, 0),
    };
    checked(vm, compute(x) + dropped_bits as f64 * compute(2.0), &[x], Infinity::Pole)
}

fn integral(vm: &mut Vm, args: &Args, method: &str, round: fn(f64) -> f64) -> Result<Value> {
    match vm.call_special(&args[0], method, [])? {
        Some(rounded) => Ok(rounded),
        None if let Some(integer) = vm.as_integer(&args[0])? => Ok(integer),
        None => whole_float(round(vm.float(&args[0])?)),
    }
}
