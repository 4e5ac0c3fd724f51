"""Integer operators that WGSL lacks or defines otherwise. Every result is exact."""

import strict
from strict import HAS_INT64, I, U, by_width, high, inline, join, low, u32, u64

WIDTH = by_width(32, 64)


@inline
def full_product(a: u32, b: u32) -> u64:
    if HAS_INT64:
        return u64(a) * u64(b)
    return join(a * b, strict.mul_high(a, b))


def mul_high_32(a: u32, b: u32) -> u32:
    if HAS_INT64:
        return high(full_product(a, b))
    a_low, a_high = a & 0xFFFF, a >> 16
    b_low, b_high = b & 0xFFFF, b >> 16
    first = a_high * b_low + (a_low * b_low >> 16)
    second = a_low * b_high + (first & 0xFFFF)
    return a_high * b_high + (first >> 16) + (second >> 16)


@inline
def wide_product(a: U, b: U) -> tuple[U, U]:
    """The high and low halves of the double-width product."""
    if WIDTH == 32:
        return strict.mul_high(a, b), a * b
    least = full_product(low(a), low(b))
    first = full_product(high(a), low(b)) + u64(high(least))
    second = full_product(low(a), high(b)) + u64(low(first))
    return full_product(high(a), high(b)) + u64(high(first)) + u64(high(second)), join(low(least), low(second))


def mul_high_64(a: u64, b: u64) -> u64:
    return wide_product(a, b)[0]


def mul_high_signed(a: I, b: I) -> I:
    return I(strict.mul_high(U(a), U(b))) - (b if a < 0 else 0) - (a if b < 0 else 0)


def floor_divide(a: I, b: I) -> I:
    """Works on magnitudes, because drivers disagree about signed division."""
    differ = a ^ b < 0 and a != 0
    quotient = I((U(abs(a)) - U(differ)) // U(abs(b)))
    return 0 if b == 0 else ~quotient if differ else quotient


def floor_modulo(a: I, b: I) -> I:
    rest = I(U(abs(a)) % U(abs(b)))
    rest = -rest if a < 0 else rest
    return rest + b if rest != 0 and a ^ b < 0 else rest
