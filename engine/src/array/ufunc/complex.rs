//! Complex arithmetic, where `num_complex` alone would overflow or round otherwise than NumPy.

use std::f64::consts::{LN_2, LN_10};

use num_complex::{Complex64, c64};

use super::Ufunc;

/// Smith's method, which does not square the divisor.
pub fn divide(z: Complex64, w: Complex64) -> Complex64 {
    if w.re == 0.0 && w.im == 0.0 {
        c64(z.re / 0.0, z.im / 0.0)
    } else if w.re.abs() >= w.im.abs() {
        let ratio = w.im / w.re;
        c64(z.re + z.im * ratio, z.im - z.re * ratio) * (1.0 / (w.re + w.im * ratio))
    } else {
        let ratio = w.re / w.im;
        c64(z.re * ratio + z.im, z.im * ratio - z.re) * (1.0 / (w.im + w.re * ratio))
    }
}

pub fn power(z: Complex64, w: Complex64) -> Complex64 {
    if w.im == 0.0 && w.re.fract() == 0.0 && w.re.abs() < 100.0 {
        let product = z.powu(w.re.abs() as u32);
        if w.re < 0.0 { divide(Complex64::ONE, product) } else { product }
    } else if z == Complex64::ZERO {
        if w.re > 0.0 { z } else { c64(f64::NAN, f64::NAN) }
    } else {
        (w * z.ln()).exp()
    }
}

fn square_root(z: Complex64) -> Complex64 {
    if z == Complex64::ZERO || !z.is_finite() {
        return z.sqrt();
    }
    let larger = (0.5 * z.norm() + 0.5 * z.re.abs()).sqrt();
    let smaller = 0.5 * z.im.abs() / larger;
    if z.re >= 0.0 { c64(larger, smaller.copysign(z.im)) } else { c64(smaller, larger.copysign(z.im)) }
}

fn hyperbolic_tangent(z: Complex64) -> Complex64 {
    // Beyond this the quotient would be infinity over infinity.
    if z.re.abs() > 300.0 { c64(z.re.signum(), 0.0) } else { z.tanh() }
}

/// Kahan's formulas keep the side of a branch cut and stay accurate near zero.
fn arcsine(z: Complex64) -> Complex64 {
    let (below, above) = (square_root(c64(1.0 - z.re, -z.im)), square_root(c64(1.0 + z.re, z.im)));
    c64(z.re.atan2((below * above).re), libm::asinh((below.conj() * above).im))
}

fn arccosine(z: Complex64) -> Complex64 {
    let (below, above) = (square_root(c64(1.0 - z.re, -z.im)), square_root(c64(1.0 + z.re, z.im)));
    c64(2.0 * below.re.atan2(above.re), libm::asinh((above.conj() * below).im))
}

fn area_tangent(z: Complex64) -> Complex64 {
    let rest = 1.0 - z.re;
    let real = (4.0 * z.re / (rest * rest + z.im * z.im)).ln_1p() / 4.0;
    c64(real, (2.0 * z.im).atan2(rest * (1.0 + z.re) - z.im * z.im) / 2.0)
}

/// `-i f(iz)`, which turns a circular function into its hyperbolic twin and back.
fn turned(function: fn(Complex64) -> Complex64, z: Complex64) -> Complex64 {
    let w = function(c64(-z.im, z.re));
    c64(w.im, -w.re)
}

pub fn function(ufunc: Ufunc) -> Option<fn(Complex64) -> Complex64> {
    use Ufunc::*;
    Some(match ufunc {
        Negative => |z| -z,
        Positive => |z| z,
        Sign => |z| if z == Complex64::ZERO { z } else { z / z.norm() },
        Square => |z| z * z,
        Reciprocal => |z| divide(Complex64::ONE, z),
        Conjugate => |z| z.conj(),
        Rint => |z| c64(z.re.round_ties_even(), z.im.round_ties_even()),
        Sqrt => square_root,
        Exp => Complex64::exp,
        Exp2 => |z| (z * LN_2).exp(),
        Expm1 => |z| c64(z.re.exp_m1() * z.im.cos() - 2.0 * (z.im / 2.0).sin().powi(2), z.re.exp() * z.im.sin()),
        Log => Complex64::ln,
        Log2 => |z| z.ln() / LN_2,
        Log10 => |z| z.ln() / LN_10,
        Log1p => |z| (z + 1.0).ln(),
        Sin => Complex64::sin,
        Cos => Complex64::cos,
        Tan => |z| turned(hyperbolic_tangent, z),
        Sinh => Complex64::sinh,
        Cosh => Complex64::cosh,
        Tanh => hyperbolic_tangent,
        Arcsin => arcsine,
        Arccos => arccosine,
        Arctan => |z| turned(area_tangent, z),
        Arcsinh => |z| turned(arcsine, z),
        Arccosh => |z| c64(arccosine(z).im.abs(), arccosine(z).re.copysign(z.im)),
        Arctanh => area_tangent,
        _ => return None,
    })
}
