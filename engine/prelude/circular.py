"""Sine, cosine and tangent, for arguments of any size."""

from arithmetic import EMULATED, TINY, nearest, piecewise, polynomial, quotient
from coefficients import COS, PI, QUARTER_PI_BITS, QUARTER_TURN_PARTS, SIN, TAN, TWO_OVER_PI_BITS
from encoding import (
    BIAS,
    DOUBLE,
    FRACTION_BITS,
    GUARD_BITS,
    NAN,
    add_to_exponent,
    field,
    flip_sign,
    inside,
    is_finite,
    power_of_two,
    sign,
    significand,
    unless,
)
from integers import WIDTH, wide_product
from strict import F, I, U, bits, by_width, fixed_point, i32, inline, join, leading_zeros, lookup, mul_high, opaque, u32

# Up to here the number of quarter turns is short enough for its products with QUARTER_TURN_PARTS to be exact.
MODERATE = by_width(6400.0, 1.6e6)


@inline
def two_over_pi_word(index: u32) -> U:
    if DOUBLE:
        words = fixed_point(TWO_OVER_PI_BITS, 0)
        return join(lookup(words, 2 * index), lookup(words, 2 * index + 1))
    # Choices, not a table: some drivers set a table up on entry, and the common path must not pay for it.
    word = U(0)
    for place in range(1, len(TWO_OVER_PI_BITS)):
        word = TWO_OVER_PI_BITS[place] if index == place else word
    return word


def exact_reduction(x: F) -> tuple[u32, I, i32]:
    """For |x| >= 1/2: the nearest number of quarter turns, and the angle left over as `digits` 2^`exponent`.

    The digits of 2 / pi before a window of three words add only whole turns, and those after it are too small to matter.
    """
    start = u32(max(field(x) - BIAS - FRACTION_BITS + WIDTH - 2, 0))
    word = two_over_pi_word(start // WIDTH)
    window = ()
    for offset in (1, 2, 3):
        following = two_over_pi_word(start // WIDTH + offset)
        window += (word << start | following >> 1 >> ~start,)
        word = following
    carried, middle = wide_product(significand(x), window[1])
    lower = middle + mul_high(significand(x), window[2])
    upper = significand(x) * window[0] + carried + U(lower < middle)
    quarters = u32(upper >> (WIDTH - 3)) + 1 >> 1
    upper, lower = upper << 2 | lower >> (WIDTH - 2), lower << 2
    signs = U(I(upper) >> (WIDTH - 1))
    shift = leading_zeros(upper ^ signs)
    fraction = (upper ^ signs) << shift | (lower ^ signs) >> 1 >> ~shift
    return quarters, I(mul_high(fraction, QUARTER_PI_BITS) >> 1 ^ signs), 2 - WIDTH - shift


@inline
def reduce_large(x: F) -> tuple[u32, F]:
    quarters, digits, exponent = exact_reduction(x)
    return quarters, add_to_exponent(F(digits), exponent)


@inline
def reduce_moderate(size: F) -> tuple[u32, F, F]:
    """The quarter turns, the angle left over, and what rounding it has lost."""
    whole, quarters = nearest(size * (2 / PI))
    exact = opaque(opaque(size - whole * QUARTER_TURN_PARTS[0]) - whole * QUARTER_TURN_PARTS[1])
    close = opaque(exact - whole * QUARTER_TURN_PARTS[2])
    angle = close - whole * QUARTER_TURN_PARTS[3]
    first_lost = opaque(opaque(exact - close) - whole * QUARTER_TURN_PARTS[2])
    return u32(quarters), angle, first_lost + opaque(opaque(close - opaque(angle)) - whole * QUARTER_TURN_PARTS[3])


@inline
def turned_sine(x: F, extra_quarters: int, flip: U) -> F:
    """sin(|x| + extra_quarters pi / 2), negated if `flip` is the sign bit."""
    if EMULATED:
        quarters, angle = (u32(0), abs(x)) if inside(x, PI / 4) else reduce_large(x)
    else:
        quarters, angle, _ = reduce_moderate(abs(x))
        # A NaN comes out as one whichever way it goes, so the hardware's cheaper comparison serves.
        if abs(x) >= MODERATE:
            quarters, angle = reduce_large(x)
            angle = unless(angle, not is_finite(x), NAN)
    quarters += extra_quarters
    return flip_sign(quarter_sine(angle, quarters & 1), U(quarters >> 1) << (WIDTH - 1) ^ flip)


@inline
def quarter_sine(angle: F, odd: u32) -> F:
    """The sine, or if `odd` the cosine, of an angle within pi / 4."""
    square = angle * angle
    if EMULATED:
        return (angle if odd == 0 else 1) * piecewise(square, odd, ((1.0,) + SIN, (1.0,) + COS))
    sine = angle + angle * square * polynomial(square, SIN)
    return sine if odd == 0 else polynomial(square, (1.0,) + COS)


def sin(x: F) -> F:
    """Within 2.5 ULP."""
    result = turned_sine(x, 0, sign(x))
    if DOUBLE:
        return unless(unless(result, inside(x, TINY), bits(x)), not is_finite(x), NAN)
    return result


def cos(x: F) -> F:
    """Within 2.5 ULP."""
    result = turned_sine(x, 1, 0)
    return unless(result, not is_finite(x), NAN) if EMULATED else result


@inline
def reduce_large_finely(x: F) -> tuple[u32, F, F]:
    quarters, digits, exponent = exact_reduction(x)
    dropped = digits & ((1 << GUARD_BITS) - 1)
    return quarters, add_to_exponent(F(digits - dropped), exponent), F(i32(dropped)) * power_of_two(exponent)


def tan(x: F) -> F:
    """Within 3.5 ULP."""
    if EMULATED:
        quarters, angle, lost = (u32(0), abs(x), F(0)) if inside(x, PI / 4) else reduce_large_finely(x)
    else:
        quarters, angle, lost = reduce_moderate(abs(x))
        if not inside(x, MODERATE):
            quarters, angle, lost = reduce_large_finely(x)
    square = angle * angle
    tangent = angle + opaque(angle * polynomial(square, (0.0,) + TAN) + lost * (1 + square))
    result = flip_sign(tangent if quarters & 1 == 0 else quotient(-1, tangent), sign(x))
    return unless(unless(result, inside(x, TINY), bits(x)), not is_finite(x), NAN)


def sin_pi(x: F) -> F:
    """|sin(pi x)| for |x| <= 1/2, within 2.5 ULP."""
    far = not inside(x, 0.25)
    return quarter_sine(opaque(0.5 - abs(x) if far else abs(x)) * PI, u32(far))
