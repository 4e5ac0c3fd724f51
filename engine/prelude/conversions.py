"""Conversions between numeric types, all correctly rounded."""

from encoding import (
    BIAS,
    FRACTION_BITS,
    GUARD_BITS,
    field,
    inside,
    is_finite,
    is_nan,
    is_zero,
    magnitude,
    pack,
    round_to_nearest,
    sign_bit,
    significand,
    unpack,
)
from integers import WIDTH
from strict import F, U, bits, f32, f64, from_bits, high, i32, i64, inline, join, leading_zeros, low, u32, u64


@inline
def with_sign(size: U, negative: bool) -> F:
    return from_bits(size | U(negative) << (WIDTH - 1))


@inline
def from_magnitude(size: u64, negative: bool) -> F:
    shift = leading_zeros(size)
    top = size << shift
    dropped = 65 - WIDTH
    digits = U(top >> dropped) | U(top << (64 - dropped) != 0)
    return with_sign(0 if size == 0 else round_to_nearest(digits, BIAS + 63 - shift), negative)


def from_u64(n: u64) -> F:
    return from_magnitude(n, False)


def from_i64(n: i64) -> F:
    return from_magnitude(u64(abs(n)), n < 0)


def f64_from_u32(n: u32) -> f64:
    shift = leading_zeros(n)
    top = n << shift
    return from_bits(join(top << 21, 0 if n == 0 else (top >> 11) + (u32(BIAS + 30 - shift) << 20)))


def f64_from_i32(n: i32) -> f64:
    return with_sign(bits(f64_from_u32(u32(abs(n)))), n < 0)


def f32_from_u32(n: u32) -> f32:
    """Some drivers round twice from 2^31 up. Halving first, with a sticky bit, leaves one signed conversion."""
    return f32(i32(n >> 1 | n & 1)) * 2 if i32(n) < 0 else f32(i32(n))


def truncate(x: F) -> u64:
    """The whole part of a number that fits the integer type, in two's complement."""
    size = u64(significand(x)) << (63 - FRACTION_BITS) >> (BIAS + 63 - field(x))
    size = 0 if field(x) < BIAS else size
    return -size if sign_bit(x) else size


def to_i32(x: F) -> i32:
    """Saturates, with NaN as 0, as do the next three."""
    return i32(x) if inside(x, 2.0**31) else 0 if is_nan(x) else -(1 << 31) if sign_bit(x) else i32((1 << 31) - 1)


def to_u32(x: F) -> u32:
    return 0 if sign_bit(x) or is_nan(x) else u32(x) if inside(x, 2.0**32) else (1 << 32) - 1


def to_i64(x: F) -> i64:
    return i64(x) if inside(x, 2.0**63) else 0 if is_nan(x) else -(1 << 63) if sign_bit(x) else i64((1 << 63) - 1)


def to_u64(x: F) -> u64:
    return 0 if sign_bit(x) or is_nan(x) else u64(x) if inside(x, 2.0**64) else (1 << 64) - 1


def is_nonzero(x: F) -> bool:
    return magnitude(x) != 0


def f64_from_f32(x: f32) -> f64:
    digits, exponent = unpack(x)
    exponent = exponent + (1023 - 127) if is_finite(x) else 2047
    top = 0 if is_zero(x) else (digits >> 3) + (u32(exponent - 1) << 20)
    return from_bits(join(digits << 29, top | bits(x) & (1 << 31)))


def f32_from_f64(x: f64) -> f32:
    digits = significand(x) << GUARD_BITS
    size = pack(high(digits) | u32(low(digits) != 0), field(x) - (1023 - 127))
    return with_sign(u32(0x7FC00000) if is_nan(x) else size, sign_bit(x))


def nearest_i32(x: f64) -> i32:
    """Rounds a number under 2^30, with ties away from zero."""
    halves = u32(significand(x) >> 21) >> (BIAS + 30 - field(x))
    size = 0 if field(x) < BIAS - 1 else i32((halves + 1) >> 1)
    return -size if sign_bit(x) else size
