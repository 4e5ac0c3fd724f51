"""The error and gamma functions."""

import softfloat
from arithmetic import ieee_multiply, nearest, piecewise, polynomial, quotient
from circular import sin_pi
from coefficients import (
    ERF_FROM_0,
    ERF_FROM_1,
    ERF_FROM_2,
    ERF_FROM_4,
    ERFC,
    LGAMMA_NEAR_1,
    LGAMMA_NEAR_2,
    LOG_PI,
    LOG_ROOT_TAU_PARTS,
    PI,
    RECIPROCAL_GAMMA,
    STIRLING,
)
from encoding import (
    BIAS,
    INFINITY,
    NAN,
    ONE,
    SIGN,
    copysign,
    field,
    flip_sign,
    head,
    inside,
    is_finite,
    is_nan,
    is_zero,
    magnitude,
    scale,
    sign,
    sign_bit,
    unless,
)
from exponential import precise_exp_parts
from logarithm import log, precise_log
from power import parity
from rounding import rint
from strict import F, U, bits, by_width, from_bits, i32, inline, opaque, u32

# From here on Stirling's series is used; below, the recurrence.
STIRLING_FROM = 8.0


def erf(x: F) -> F:
    """Within 3 ULP."""
    size = abs(x)
    piece = u32(max(field(x) - (BIAS - 1), 0))
    centre = 1.5 if piece == 1 else 3 if piece == 2 else F(5)
    offset = size * size if piece == 0 else opaque(size - centre)
    factor = piecewise(offset, piece, (ERF_FROM_0, ERF_FROM_1, ERF_FROM_2, ERF_FROM_4))
    result = ieee_multiply(size, factor) if piece == 0 else from_bits(min(bits(factor), ONE))
    return copysign(unless(result, not inside(x, 6), NAN if is_nan(x) else U(ONE)), x)


def erfc(x: F) -> F:
    """Within 6 ULP."""
    if inside(x, 0.5):
        return 1 - x * polynomial(x * x, ERF_FROM_0)
    size = abs(x)
    factor, exponent = precise_exp_parts(-head(size) * head(size), opaque(head(size) - size) * (head(size) + size))
    shape = polynomial(quotient(size - 3, size + 3), ERFC)
    tail = unless(scale(quotient(factor * shape, size + 0.5), exponent), not inside(x, by_width(10.15, 27.4)), 0)
    return unless(2 - tail if sign_bit(x) else tail, is_nan(x), NAN)


@inline
def recurrence(offset: F, first: i32, last: i32) -> F:
    """The product of offset + n for n from `first` to `last`."""
    product = F(1)
    while first <= last:
        product *= opaque(offset + F(first))
        first += 1
    return product


@inline
def stirling_tail(size: F) -> F:
    inverse = 1 / size
    return inverse * polynomial(inverse * inverse, STIRLING)


@inline
def is_pole(x: F) -> bool:
    return is_zero(x) or (sign_bit(x) and parity(x)[0])


def gamma(x: F) -> F:
    """Within 8 ULP, and exact for the factorials that a float can hold."""
    if is_nan(x) or is_pole(x):
        return from_bits(sign(x) | INFINITY if is_zero(x) else NAN)
    if inside(x, STIRLING_FROM) or (inside(x, by_width(15, 24)) and parity(x)[0]):
        return small_gamma(x)
    size = abs(x)
    large, small = precise_log(size)
    shifted = opaque(size - 0.5)
    # The leading terms of the logarithm are summed exactly.
    product = head(shifted) * large
    leading = opaque(opaque(product - head(size)) + LOG_ROOT_TAU_PARTS[0])
    rest = opaque(shifted - head(shifted)) * large + shifted * small - opaque(size - head(size))
    rest += LOG_ROOT_TAU_PARTS[1] + stirling_tail(size)
    factor, exponent = precise_exp_parts(leading, rest)
    in_range = inside(x, by_width(48, 200))
    if not sign_bit(x):
        return unless(scale(factor, exponent), not in_range, INFINITY)
    whole = rint(size)
    reflected = scale(quotient(PI, size * sin_pi(size - whole) * factor), -exponent)
    negative = parity(whole)[1] == (magnitude(x) < bits(whole))
    return flip_sign(unless(reflected, not in_range, 0), SIGN if negative else U(0))


@inline
def small_gamma(x: F) -> F:
    whole, count = nearest(x)
    offset = opaque(x - opaque(whole))
    inverse = polynomial(offset, (1.0,) + RECIPROCAL_GAMMA)
    product = recurrence(offset, min(count, 1), count - 1 if count > 0 else 0)
    below = x if inside(x, 2.0**-60) else inverse if count > 0 else inverse * product
    # The device's division need not be right when the result is near overflow.
    return softfloat.divide(product if count > 0 else 1, below)


def lgamma(x: F) -> F:
    """Within 6 ULP for x > 0. For x < 0, where the function crosses zero, within 6 ULP of the greater of it and 4."""
    size = abs(x)
    offset = opaque(x - rint(x))
    moderate = inside(x, STIRLING_FROM)
    count = i32(rint(x)) if moderate else 1
    product = recurrence(offset, count if count < 1 else 2, 0 if count < 1 else count - 1)
    logarithm = log(abs(product) if moderate and not inside(x, 2.0**-60) else size)
    result = F(0)
    if moderate:
        result = offset * piecewise(offset, u32(count > 1), (LGAMMA_NEAR_1, LGAMMA_NEAR_2))
        result += -logarithm if count < 1 else logarithm
    else:
        constant = LOG_ROOT_TAU_PARTS[0] + LOG_ROOT_TAU_PARTS[1] - 0.5
        tail = stirling_tail(size) if inside(x, 2.0**60) else 0
        result = ieee_multiply(size - 0.5, opaque(logarithm - 1)) + (constant + tail)
        if sign_bit(x):
            result = LOG_PI - log(size * sin_pi(offset)) - result
    return unless(result, is_pole(x) or not is_finite(x), max(magnitude(x), INFINITY))
