"""Rounding to whole numbers, by bits. All exact."""

from encoding import BIAS, FRACTION_BITS, HIDDEN_BIT, ONE, SIGN, field, magnitude, sign, sign_bit, significand
from strict import F, U, bits, from_bits, inline


@inline
def fraction_mask(x: F) -> U:
    """The bits below the binary point, if |x| >= 1."""
    return U(HIDDEN_BIT - 1) >> min(field(x) - BIAS, FRACTION_BITS)


@inline
def to_whole(x: F, bias: U, small_is_one: bool) -> F:
    """Adds `bias` to the magnitude and drops the fraction."""
    small = sign(x) | (ONE if small_is_one else U(0))
    return from_bits(small if field(x) < BIAS else (bits(x) + bias) & ~fraction_mask(x))


def trunc(x: F) -> F:
    return to_whole(x, 0, False)


def floor(x: F) -> F:
    return to_whole(x, fraction_mask(x) if sign_bit(x) else 0, bits(x) > SIGN)


def ceil(x: F) -> F:
    return -floor(-x)


def rint(x: F) -> F:
    mask = fraction_mask(x)
    odd = significand(x) & (mask + 1) != 0
    return to_whole(x, (mask + U(odd)) >> 1, magnitude(x) > ONE - HIDDEN_BIT)


def round(x: F) -> F:
    return to_whole(x, (fraction_mask(x) + 1) >> 1, magnitude(x) >= ONE - HIDDEN_BIT)
