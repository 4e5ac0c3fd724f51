use half::f16;

use super::{DType, Kind};

/// The value of a signed integer's bits.
#[inline(always)]
pub(crate) fn signed_value(dtype: DType, bits: u64) -> i64 {
    let spare = 64 - dtype.bits().min(64);
    ((bits << spare) as i64) >> spare
}

/// The value of a float's bits, exactly.
#[inline(always)]
pub(crate) fn float_value(dtype: DType, bits: u64) -> f64 {
    match dtype {
        DType::Float16 => f16::from_bits(bits as u16).to_f64(),
        DType::Float32 => f32::from_bits(bits as u32).into(),
        _ => f64::from_bits(bits),
    }
}

/// The bits of the float of type `dtype` nearest to `value`.
#[inline(always)]
pub(crate) fn float_bits(dtype: DType, value: f64) -> u64 {
    match dtype {
        DType::Float16 => f16::from_f32(round_to_odd(value)).to_bits().into(),
        DType::Float32 => (value as f32).to_bits().into(),
        _ => value.to_bits(),
    }
}

/// A float32 that rounds to float16 as `value` itself does.
fn round_to_odd(value: f64) -> f32 {
    let near = value as f32;
    if f64::from(near) == value || !near.is_finite() {
        return near;
    }
    f32::from_bits((near.to_bits() - u32::from(f64::from(near).abs() > value.abs())) | 1)
}

/// Converts between real types.
///
/// Integers wrap. A float rounds to nearest, ties to even. Anything but zero is true, NaN included. A float becomes an
/// integer by dropping its fraction and saturating, with NaN as 0; for 8- and 16-bit integers it saturates to int32 and
/// then wraps, as CUDA does.
#[inline(always)]
pub(crate) fn cast(from: DType, to: DType, bits: u64) -> u64 {
    if from == to {
        return bits;
    }
    if from.is_float() {
        let value = float_value(from, bits);
        return match to {
            DType::Bool => u64::from(value != 0.0),
            DType::Int64 => value as i64 as u64,
            DType::UInt64 => value as u64,
            DType::UInt32 => (value as u32).into(),
            _ if to.is_integer() => value as i32 as u64 & to.mask(),
            _ => float_bits(to, value),
        };
    }
    let signed = signed_value(from, bits);
    match (to.kind(), from.is_signed()) {
        (Kind::Bool, _) => u64::from(bits != 0),
        (Kind::Signed | Kind::Unsigned, true) => signed as u64 & to.mask(),
        (Kind::Signed | Kind::Unsigned, false) => bits & to.mask(),
        // Going through float64 would round a 64-bit integer twice.
        (_, true) if to == DType::Float32 => (signed as f32).to_bits().into(),
        (_, false) if to == DType::Float32 => (bits as f32).to_bits().into(),
        (_, true) => float_bits(to, signed as f64),
        (_, false) => float_bits(to, bits as f64),
    }
}
