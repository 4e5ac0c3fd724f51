//! Arithmetic on Python's own numbers.

use num_bigint::BigInt;
use num_complex::Complex64;
use num_traits::{FromPrimitive, Pow, Signed, ToPrimitive, Zero};

use crate::host::{Error, Result, Value, classes};
use crate::source::limits;
use crate::syntax::BinaryOperator as Op;

/// `None` where the result is an error, or no `i64`.
#[inline]
pub fn small_int_operation(op: Op, a: i64, b: i64) -> Option<i64> {
    match op {
        Op::Add => a.checked_add(b),
        Op::Subtract => a.checked_sub(b),
        Op::Multiply => a.checked_mul(b),
        Op::FloorDivide => Some(a.checked_div(b)? - i64::from(a % b != 0 && (a < 0) != (b < 0))),
        Op::Modulo => a.checked_rem(b).map(|rest| if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest }),
        Op::Power => a.checked_pow(b.try_into().ok()?),
        Op::ShiftLeft => a.checked_shl(b.try_into().ok()?).filter(|shifted| shifted >> b == a),
        Op::ShiftRight => (b >= 0).then(|| a >> b.min(63)),
        Op::BitAnd => Some(a & b),
        Op::BitOr => Some(a | b),
        Op::BitXor => Some(a ^ b),
        Op::Divide | Op::MatMul => None,
    }
}

/// `None` where the result is an error, or no float.
#[inline]
pub fn float_operation(op: Op, a: f64, b: f64) -> Option<f64> {
    match op {
        Op::Add => Some(a + b),
        Op::Subtract => Some(a - b),
        Op::Multiply => Some(a * b),
        Op::Divide => (b != 0.0).then(|| a / b),
        Op::FloorDivide => (b != 0.0).then(|| float_divmod(a, b).0),
        Op::Modulo => (b != 0.0).then(|| float_divmod(a, b).1),
        Op::Power => Some(a.powf(b)).filter(|power| power.is_finite() || !a.is_finite() || !b.is_finite()),
        Op::MatMul | Op::ShiftLeft | Op::ShiftRight | Op::BitAnd | Op::BitOr | Op::BitXor => None,
    }
}

fn float_divmod(a: f64, b: f64) -> (f64, f64) {
    let mut rest = a % b;
    let mut quotient = (a - rest) / b;
    if rest == 0.0 {
        rest = 0f64.copysign(b);
    } else if (rest < 0.0) != (b < 0.0) {
        rest += b;
        quotient -= 1.0;
    }
    (if quotient == 0.0 { 0f64.copysign(a / b) } else { quotient.round() }, rest)
}

pub fn to_big(value: &Value) -> Option<BigInt> {
    match value {
        Value::Bool(value) => Some(u8::from(*value).into()),
        Value::Int(value) => Some((*value).into()),
        Value::BigInt(value) => Some((**value).clone()),
        _ => None,
    }
}

pub fn to_float(value: &Value) -> Result<Option<f64>> {
    Ok(Some(match value {
        Value::Bool(value) => u8::from(*value).into(),
        Value::Int(value) => *value as f64,
        Value::Float(value) => *value,
        Value::BigInt(value) => value
            .to_f64()
            .filter(|value| value.is_finite())
            .ok_or_else(|| Error::overflow_error("int too large to convert to float"))?,
        _ => return Ok(None),
    }))
}

pub fn to_complex(value: &Value) -> Result<Option<Complex64>> {
    if let Value::Complex(value) = value { Ok(Some(*value)) } else { Ok(to_float(value)?.map(Into::into)) }
}

/// The integer part of a float.
pub fn whole_float(value: f64) -> Result<Value> {
    if value.abs() < 1e18 {
        return Ok((value as i64).into());
    }
    match BigInt::from_f64(value) {
        Some(integer) => Ok(integer.into()),
        None if value.is_nan() => Err(Error::value_error("cannot convert float NaN to integer")),
        None => Err(Error::overflow_error("cannot convert float infinity to integer")),
    }
}

/// Checks the size that an integer is about to have.
pub fn check_bits(bits: u64) -> Result<()> {
    if bits <= limits::INTEGER_BITS {
        return Ok(());
    }
    Err(Error::limit(format!("an integer may have at most {} bits", limits::INTEGER_BITS))
        .help("if a loop makes it grow, check that the loop ends; a float holds a large number approximately"))
}

fn by_zero(message: &str) -> Error {
    Error::new(&classes::ZERO_DIVISION_ERROR, message)
}

/// `None` unless both are numbers that `op` applies to.
pub fn numbers(op: Op, left: &Value, right: &Value) -> Result<Option<Value>> {
    let rank = |value: &Value| match value {
        Value::Bool(_) | Value::Int(_) | Value::BigInt(_) => 0,
        Value::Float(_) => 1,
        Value::Complex(_) => 2,
        _ => 3,
    };
    match (left, right) {
        (Value::Int(a), Value::Int(b)) if let Some(result) = small_int_operation(op, *a, *b) => Ok(Some(result.into())),
        (Value::Int(a), Value::Int(b))
            if op == Op::Divide && *b != 0 && (a.unsigned_abs() | b.unsigned_abs()) < 1 << 53 =>
        {
            Ok(Some((*a as f64 / *b as f64).into()))
        }
        (Value::Bool(a), Value::Bool(b)) if matches!(op, Op::BitAnd | Op::BitOr | Op::BitXor) => {
            Ok(small_int_operation(op, (*a).into(), (*b).into()).map(|result| (result != 0).into()))
        }
        _ => match rank(left).max(rank(right)) {
            0 => integers(op, to_big(left).unwrap_or_default(), to_big(right).unwrap_or_default()),
            1 => floats(op, to_float(left)?.unwrap_or_default(), to_float(right)?.unwrap_or_default()),
            2 => complexes(op, to_complex(left)?.unwrap_or_default(), to_complex(right)?.unwrap_or_default()),
            _ => Ok(None),
        },
    }
}

fn integers(op: Op, a: BigInt, b: BigInt) -> Result<Option<Value>> {
    let count = || b.to_u64().unwrap_or(u64::MAX);
    let result = match op {
        Op::Add => a + b,
        Op::Subtract => a - b,
        Op::Multiply => check_bits(a.bits() + b.bits()).map(|()| a * b)?,
        Op::Divide if b.is_zero() => return Err(by_zero("division by zero")),
        Op::FloorDivide if b.is_zero() => return Err(by_zero("integer division or modulo by zero")),
        Op::Modulo if b.is_zero() => return Err(by_zero("integer modulo by zero")),
        Op::Divide => return quotient(&a, &b).map(|quotient| Some(quotient.into())),
        Op::FloorDivide | Op::Modulo => {
            let rest = &a % &b;
            let rest = if !rest.is_zero() && rest.sign() != b.sign() { rest + &b } else { rest };
            if op == Op::Modulo { rest } else { (a - rest) / b }
        }
        Op::Power if b.is_negative() => {
            return floats(op, to_float(&a.into())?.unwrap_or_default(), to_float(&b.into())?.unwrap_or_default());
        }
        Op::Power if a.bits() <= 1 && !b.is_zero() => Pow::pow(a, if b.bit(0) { 1u8 } else { 2 }),
        Op::Power => check_bits(a.bits().saturating_sub(1).saturating_mul(count())).map(|()| Pow::pow(a, count()))?,
        Op::ShiftLeft | Op::ShiftRight if b.is_negative() => return Err(Error::value_error("negative shift count")),
        Op::ShiftLeft if a.is_zero() => a,
        Op::ShiftLeft => check_bits(a.bits().saturating_add(count())).map(|()| a << count())?,
        Op::ShiftRight => &a >> count().min(a.bits()),
        Op::BitAnd => a & b,
        Op::BitOr => a | b,
        Op::BitXor => a ^ b,
        Op::MatMul => return Ok(None),
    };
    check_bits(result.bits())?;
    Ok(Some(result.into()))
}

/// Rounds once: the scaled quotient keeps a sticky bit for what the division dropped.
fn quotient(a: &BigInt, b: &BigInt) -> Result<f64> {
    let shift = 62 - (a.bits() as i64 - b.bits() as i64);
    let (dividend, divisor) = (a.magnitude() << shift.max(0), b.magnitude() << (-shift).max(0));
    let scaled = (&dividend / &divisor).to_u64().unwrap_or_default() | u64::from(!(dividend % divisor).is_zero());
    let size = libm::ldexp(scaled as f64, -shift as i32);
    if size.is_infinite() {
        return Err(Error::overflow_error("integer division result too large for a float"));
    }
    Ok(if a.is_negative() == b.is_negative() { size } else { -size })
}

fn floats(op: Op, a: f64, b: f64) -> Result<Option<Value>> {
    if let Some(result) = float_operation(op, a, b) {
        return Ok(Some(result.into()));
    }
    match op {
        Op::Divide => Err(by_zero("float division by zero")),
        Op::FloorDivide => Err(by_zero("float floor division by zero")),
        Op::Modulo => Err(by_zero("float modulo")),
        Op::Power if a == 0.0 => Err(by_zero("0.0 cannot be raised to a negative power")),
        Op::Power if a < 0.0 && b.fract() != 0.0 => complexes(op, a.into(), b.into()),
        Op::Power => Err(Error::overflow_error("(34, 'Numerical result out of range')")),
        _ => Ok(None),
    }
}

fn complexes(op: Op, a: Complex64, b: Complex64) -> Result<Option<Value>> {
    let result = match op {
        Op::Add => a + b,
        Op::Subtract => a - b,
        Op::Multiply => a * b,
        Op::Divide if b.is_zero() => return Err(by_zero("complex division by zero")),
        Op::Divide => complex_quotient(a, b),
        Op::Power => complex_power(a, b)?,
        _ => return Ok(None),
    };
    Ok(Some(result.into()))
}

/// Smith's method, which does not overflow on the way.
fn complex_quotient(a: Complex64, b: Complex64) -> Complex64 {
    if b.re.abs() >= b.im.abs() {
        let ratio = b.im / b.re;
        Complex64::new(a.re + a.im * ratio, a.im - a.re * ratio) / (b.re + b.im * ratio)
    } else {
        let ratio = b.re / b.im;
        Complex64::new(a.re * ratio + a.im, a.im * ratio - a.re) / (b.re * ratio + b.im)
    }
}

fn complex_power(a: Complex64, b: Complex64) -> Result<Complex64> {
    if a.is_zero() && (b.im != 0.0 || b.re < 0.0) {
        return Err(by_zero("0.0 to a negative or complex power"));
    }
    let power = if b.im == 0.0 && b.re.fract() == 0.0 && b.re.abs() <= 100.0 {
        let power = a.powu(b.re.abs() as u32);
        if b.re < 0.0 { complex_quotient(1.0.into(), power) } else { power }
    } else if a.is_zero() {
        a
    } else {
        let (size, angle) = a.to_polar();
        Complex64::from_polar(size.powf(b.re) / (angle * b.im).exp(), angle * b.re + b.im * size.ln())
    };
    if power.is_infinite() { Err(Error::overflow_error("complex exponentiation")) } else { Ok(power) }
}
