"""Arcsine, arccosine and arctangent."""

from arithmetic import odd_series, polynomial, quotient, root
from coefficients import ASIN, ATAN, HALF_PI_PARTS
from encoding import (
    NAN,
    ONE,
    copysign,
    inside,
    is_inf,
    is_nan,
    is_zero,
    magnitude,
    scale,
    sign_bit,
    split,
    unless,
)
from strict import F, bits, inline, opaque


@inline
def past_quarters(quarters: F, angle: F) -> F:
    """quarters pi / 2 + angle, for 0, 1 or 2 quarters."""
    return quarters * HALF_PI_PARTS[0] + opaque(quarters * HALF_PI_PARTS[1] + angle)


def reduced_asin(x: F) -> F:
    """asin(|x|) below 1/2, and above it acos(|x|) = 2 asin(sqrt((1 - |x|) / 2))."""
    near = inside(x, 0.5)
    square = (abs(x) if near else 0.5) * opaque(abs(x) if near else 1 - abs(x))
    leading = abs(x) if near else 2 * root(square)
    return leading + opaque(leading * polynomial(square, (0.0,) + ASIN))


def asin(x: F) -> F:
    """Within 3 ULP."""
    angle = reduced_asin(x)
    result = copysign(angle if inside(x, 0.5) else past_quarters(1, -angle), x)
    return unless(unless(result, inside(x, 2.0**-30), bits(x)), magnitude(x) > ONE, NAN)


def acos(x: F) -> F:
    """Within 2 ULP."""
    near = inside(x, 0.5)
    angle = reduced_asin(x)
    result = past_quarters(1 if near else 2 if sign_bit(x) else F(0), -angle if near != sign_bit(x) else angle)
    return unless(result, magnitude(x) > ONE, NAN)


def atan(x: F) -> F:
    """Within 2.5 ULP."""
    near = magnitude(x) <= ONE
    angle = odd_series(abs(x) if near else quotient(1, abs(x)) if inside(x, 2.0**64) else 0, ATAN)
    return unless(copysign(angle if near else past_quarters(1, -angle), x), is_nan(x), NAN)


def atan2(y: F, x: F) -> F:
    """Within 3 ULP."""
    steep = magnitude(y) > magnitude(x)
    big, small = (y, x) if steep else (x, y)
    big_fraction, big_exponent = split(big)
    small_fraction, small_exponent = split(small)
    slope = scale(quotient(small_fraction, big_fraction), small_exponent - big_exponent)
    angle = odd_series(1 if is_inf(small) else 0 if is_zero(small) or is_inf(big) else slope, ATAN)
    turned = past_quarters(1 if steep else F(2), -angle if steep != sign_bit(x) else angle)
    return unless(copysign(turned if steep or sign_bit(x) else angle, y), is_nan(big) or is_nan(small), NAN)
