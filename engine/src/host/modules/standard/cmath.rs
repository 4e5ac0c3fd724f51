//! `cmath`.

use num_complex::Complex64;

use crate::host::{Args, Error, Member, Module, Result, Value, Vm, alias, function};

pub static CMATH: Module = Module::new("cmath", "Functions of complex numbers.", &[UNARY, OTHERS]);

macro_rules! unary {
    ($($name:ident $doc:literal)*) => {
        &[$(function(concat!(stringify!($name), "(z, /)"), $doc, |vm, args| checked(vm, args, Complex64::$name))),*]
    };
}

const UNARY: &[Member] = unary! {
    exp "e to the power z." log10 "The logarithm to base 10." sin "The sine." cos "The cosine." tan "The tangent."
    asin "The inverse sine." acos "The inverse cosine." atan "The inverse tangent." sinh "The hyperbolic sine."
    cosh "The hyperbolic cosine." tanh "The hyperbolic tangent." asinh "The inverse hyperbolic sine."
    acosh "The inverse hyperbolic cosine." atanh "The inverse hyperbolic tangent."
};

const OTHERS: &[Member] = &[
    function("sqrt(z, /)", "The square root.", |vm, args| checked(vm, args, square_root)),
    function("log(z, base=None, /)", "The logarithm, natural unless a base is given.", |vm, args| {
        match args.get::<Option<Complex64>>(vm, 1)? {
            Some(base) => checked(vm, args, |z| z.ln() / base.ln()),
            None => checked(vm, args, Complex64::ln),
        }
    }),
    function("phase(z, /)", "The angle.", |vm, args| Ok(vm.complex(&args[0])?.arg().into())),
    function("polar(z, /)", "The size and the angle.", |vm, args| {
        Ok(Value::tuple(<[f64; 2]>::from(vm.complex(&args[0])?.to_polar())))
    }),
    function("rect(r, phi, /)", "The number with this size and angle.", |vm, args| {
        Ok(Complex64::from_polar(vm.float(&args[0])?, vm.float(&args[1])?).into())
    }),
    function("isnan(z, /)", "Whether either part is NaN.", |vm, args| Ok(vm.complex(&args[0])?.is_nan().into())),
    function("isinf(z, /)", "Whether either part is infinite.", |vm, args| {
        Ok(vm.complex(&args[0])?.is_infinite().into())
    }),
    function("isfinite(z, /)", "Whether both parts are finite.", |vm, args| {
        Ok(vm.complex(&args[0])?.is_finite().into())
    }),
    function(
        "isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0)",
        "Whether two numbers agree to a tolerance.",
        |vm, args| {
            let (a, b, relative, absolute): (Complex64, Complex64, f64, f64) = args.unpack(vm)?;
            let allowed = absolute.max(relative * a.norm().max(b.norm()));
            Ok((a == b || ((a - b).is_finite() && (a - b).norm() <= allowed)).into())
        },
    ),
    alias("pi", "math.pi"),
    alias("tau", "math.tau"),
    alias("e", "math.e"),
    alias("inf", "math.inf"),
    alias("nan", "math.nan"),
];

fn checked(vm: &mut Vm, args: &Args, compute: impl Fn(Complex64) -> Complex64) -> Result<Value> {
    let z = vm.complex(&args[0])?;
    match compute(z) {
        result if result.is_finite() || !z.is_finite() => Ok(result.into()),
        _ if z.norm() <= 1.0 => Err(Error::value_error("math domain error")),
        _ => Err(Error::overflow_error("math range error")),
    }
}

/// Without angles, so that a root such as that of `3+4j` is exact.
fn square_root(z: Complex64) -> Complex64 {
    let larger = (z.re.abs() / 2.0 + z.norm() / 2.0).sqrt();
    let smaller = if larger == 0.0 { 0.0 } else { z.im.abs() / (2.0 * larger) };
    let (re, im) = if z.re >= 0.0 { (larger, smaller) } else { (smaller, larger) };
    Complex64::new(re, im.copysign(z.im))
}
