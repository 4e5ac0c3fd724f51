"""Exponentials and the hyperbolic functions made from them."""

from arithmetic import EMULATED, TINY, nearest, odd_series, polynomial, quotient
from coefficients import EXP, EXP2, EXPM1, LN2_PARTS, LN10_PARTS, LOG2_E, LOG2_E_PARTS, SINH, TANH
from encoding import (
    BIAS,
    DOUBLE,
    INFINITY,
    NAN,
    ONE,
    add_to_exponent,
    copysign,
    head,
    inside,
    is_nan,
    magnitude,
    power_of_two,
    scale,
    sign_bit,
    unless,
)
from strict import HAS_FINE_EXP2, F, U, bits, by_width, from_bits, i32, inline, opaque, rough_exp2

# exp(x) is normal for |x| below the first, and 0 or infinite beyond the second.
NORMAL_LIMIT = by_width(87.0, 708.0)
LIMIT = by_width(105.0, 746.0)


@inline
def exp_parts(x: F) -> tuple[F, i32]:
    """A factor near 1 and a power of two whose product is exp(x), for |x| < LIMIT."""
    whole, exponent = nearest(x * LOG2_E)
    rest = opaque(x - whole * LN2_PARTS[0]) - whole * LN2_PARTS[1]
    return polynomial(rest, (1.0, 1.0) + EXP), exponent


def precise_exp_parts(large: F, small: F) -> tuple[F, i32]:
    """As `exp_parts` for the sum of two numbers, and so nearly rounded once that exact powers come out exact."""
    whole, exponent = nearest((large + small) * LOG2_E)
    first = opaque(large - whole * LN2_PARTS[0])
    second = opaque(small - whole * LN2_PARTS[1])
    rest = opaque(first + second)
    lost = opaque(first - rest) + second
    leading = opaque(1 + rest)
    lost = opaque(opaque(1 - leading) + rest) + lost * leading
    return leading + opaque(lost + rest * rest * polynomial(rest, EXP)), exponent


@inline
def beyond_range(x: F) -> U:
    return NAN if is_nan(x) else 0 if sign_bit(x) else U(INFINITY)


@inline
def combine(factor: F, exponent: i32, x: F, normal_limit: F, limit: F) -> F:
    """factor 2^exponent, where `x` is the argument that they came from."""
    if EMULATED:
        return unless(scale(factor, exponent), not inside(x, limit), beyond_range(x))
    result = add_to_exponent(factor, exponent)
    if not inside(x, normal_limit):
        result = unless(scale(factor, exponent), not inside(x, limit), beyond_range(x))
    return result


def exp(x: F) -> F:
    """Within 1.5 ULP, or 3 with the device's help."""
    if HAS_FINE_EXP2 and not DOUBLE:
        whole, exponent = nearest(x * LOG2_E)
        factor = rough_exp2(opaque(x * LOG2_E_PARTS[0] - whole) + x * LOG2_E_PARTS[1])
    else:
        factor, exponent = exp_parts(x)
    return combine(factor, exponent, x, NORMAL_LIMIT, LIMIT)


def exp2(x: F) -> F:
    """Within 1.5 ULP, and exact for whole numbers."""
    whole, exponent = nearest(x)
    return combine(polynomial(x - opaque(whole), (1.0,) + EXP2), exponent, x, BIAS - 2, 2 * BIAS)


def exp10(x: F) -> F:
    """Within 1 ULP."""
    small = opaque(x - head(x)) * LN10_PARTS[0] + x * LN10_PARTS[1]
    factor, exponent = precise_exp_parts(head(x) * LN10_PARTS[0], small)
    return combine(factor, exponent, x, NORMAL_LIMIT / 2.31, LIMIT / 2.3)


def expm1(x: F) -> F:
    """Within 3 ULP."""
    if inside(x, 1):
        return unless(x + opaque(x * polynomial(x, (0.0,) + EXPM1)), inside(x, TINY * TINY), bits(x))
    return exp(x) - 1


@inline
def half_sum(x: F, weight: F) -> F:
    """(exp(|x|) + weight exp(-|x|)) / 2, scaled last so that it overflows only when the result does."""
    factor, exponent = exp_parts(abs(x))
    total = factor + quotient(weight * power_of_two(-2 * min(exponent, 32)), factor)
    return unless(scale(total, exponent - 1), not inside(x, LIMIT), max(magnitude(x), INFINITY))


def sinh(x: F) -> F:
    """Within 2.5 ULP."""
    if inside(x, 1):
        return odd_series(x, SINH)
    return copysign(half_sum(x, -1), x)


def cosh(x: F) -> F:
    """Within 2.5 ULP."""
    return half_sum(x, 1)


def tanh(x: F) -> F:
    """Within 2 ULP."""
    if inside(x, 0.625):
        return odd_series(x, TANH)
    factor, exponent = exp_parts(abs(x) * 2)
    size = 1 - quotient(2, add_to_exponent(factor, exponent) + 1)
    return copysign(size if inside(x, 20) else from_bits(NAN if is_nan(x) else U(ONE)), x)
