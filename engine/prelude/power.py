"""Powers and roots."""

from arithmetic import polynomial, quotient, root
from coefficients import CBRT, CBRT_2, CBRT_4
from encoding import (
    BIAS,
    FRACTION_BITS,
    GUARD_BITS,
    INFINITY,
    NAN,
    ONE,
    SIGN,
    add_to_exponent,
    field,
    flip_sign,
    head,
    inside,
    is_finite,
    is_inf,
    is_nan,
    is_zero,
    leading_bits,
    magnitude,
    scale,
    sign,
    sign_bit,
    significand,
    split,
    unless,
)
from exponential import LIMIT, precise_exp_parts
from logarithm import precise_log
from strict import F, U, bits, from_bits, i32, inline, opaque, u32


@inline
def parity(x: F) -> tuple[bool, bool]:
    """Whether a number that is not zero is whole, and whether it is odd."""
    exponent = field(x) - BIAS
    from_units = 0 if exponent > FRACTION_BITS else significand(x) << (exponent + GUARD_BITS + 1)
    return exponent >= 0 and from_units << 1 == 0, exponent >= 0 and from_units == SIGN


@inline
def is_ordinary(x: F) -> bool:
    return magnitude(x) - 1 < INFINITY - 1


def pow(x: F, y: F) -> F:
    """Within 1 ULP while the result's exponent is small, so that exact powers are exact; 2.5 at the ends of the range."""
    large, small = precise_log(x)
    product = head(y) * large
    factor, exponent = precise_exp_parts(product, opaque(y - head(y)) * large + y * small)
    in_range = is_ordinary(x) and inside(y, 2.0 ** (FRACTION_BITS + 12)) and inside(product, LIMIT + 2)
    extreme = INFINITY if (magnitude(x) > ONE) != sign_bit(y) else U(0)
    size = ONE if magnitude(x) == ONE else bits(scale(factor, exponent)) if in_range else extreme
    whole, odd = parity(y)
    invalid = is_nan(x) or is_nan(y) or (sign_bit(x) and is_ordinary(x) and not whole)
    result = NAN if invalid else size | sign(x) if odd else size
    return from_bits(ONE if is_zero(y) or bits(x) == ONE else result)


def rsqrt(x: F) -> F:
    """Within 1.5 ULP."""
    fraction, exponent = split(x)
    result = add_to_exponent(quotient(1, root(add_to_exponent(fraction, exponent & 1))), -(exponent >> 1))
    special = sign(x) | INFINITY if is_zero(x) else 0 if bits(x) == INFINITY else U(NAN)
    return unless(result, sign_bit(x) or not is_ordinary(x), special)


def cbrt(x: F) -> F:
    """Within 1 ULP, and exact for cubes."""
    fraction, exponent = split(x)
    thirds = i32(u32(exponent + 3 * BIAS) // 3) - BIAS
    left = exponent - 3 * thirds
    guess = polynomial(fraction, CBRT) * (1 if left == 0 else CBRT_2 if left == 1 else F(CBRT_4))
    # A third of the bits, so that the cube is exact; the binomial series of (1 + error)^(1/3) gives the rest.
    short = leading_bits(guess, (FRACTION_BITS + 1) // 3)
    cube = opaque(short * short * short)
    error = opaque(add_to_exponent(fraction, left) - cube) / cube
    result = short + opaque(short * error * polynomial(error, (1 / 3, -1 / 9, 5 / 81, -10 / 243)))
    return unless(flip_sign(add_to_exponent(result, thirds), sign(x)), not is_ordinary(x), bits(x))


def hypot(x: F, y: F) -> F:
    """Within 1.5 ULP, without needless overflow or underflow."""
    big, small = (y, x) if magnitude(x) < magnitude(y) else (x, y)
    long, exponent = split(big)
    short, short_exponent = split(small)
    short = add_to_exponent(short, max(short_exponent - exponent, -40))
    result = scale(root(long * long + short * short), exponent)
    special = INFINITY if is_inf(small) else magnitude(big)
    return unless(result, is_zero(small) or not is_finite(big), special)
