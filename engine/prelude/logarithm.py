"""Logarithms and the inverse hyperbolic functions made from them."""

from arithmetic import EMULATED, TINY, polynomial, quotient, root
from coefficients import ATANH, LN2, LN2_PARTS, LOG, LOG2_E, LOG10_E_PARTS, SQRT_HALF
from encoding import (
    BIAS,
    FRACTION_BITS,
    HIDDEN_BIT,
    INFINITY,
    NAN,
    ONE,
    SIGN,
    add_to_exponent,
    copysign,
    head,
    inside,
    is_zero,
    magnitude,
    power_of_two,
    unless,
    unpack,
)
from strict import F, I, U, bits, from_bits, i32, inline, opaque


@inline
def centre(pattern: U) -> tuple[F, i32]:
    """A factor between sqrt(1/2) and sqrt(2), and a power of two, whose product has these bits."""
    exponent = i32(I(pattern - bits(F(SQRT_HALF))) >> FRACTION_BITS)
    return add_to_exponent(from_bits(pattern), -exponent), exponent


@inline
def centre_any(x: F) -> tuple[F, i32]:
    """`centre` for |x|, subnormals included."""
    digits, biased = unpack(x)
    factor, exponent = centre(digits + (ONE - HIDDEN_BIT))
    return factor, exponent + biased - BIAS


@inline
def special_log(x: F) -> U:
    return SIGN | INFINITY if is_zero(x) else INFINITY if bits(x) == INFINITY else U(NAN)


@inline
def has_finite_log(x: F) -> bool:
    return bits(x) - 1 < INFINITY - 1


@inline
def log_near_one(excess: F) -> F:
    if EMULATED:
        return excess + excess * polynomial(excess, (0.0,) + LOG)
    return excess + excess * excess * polynomial(excess, LOG)


@inline
def log_parts(x: F) -> tuple[F, F]:
    """A power of two and the logarithm of what is left. The first is the whole answer where that is not finite."""
    if EMULATED:
        factor, exponent = centre_any(x)
        return F(exponent), log_near_one(factor - 1)
    factor, exponent = centre(bits(x))
    whole = F(exponent)
    if bits(x) - HIDDEN_BIT >= INFINITY - HIDDEN_BIT:
        factor, exponent = centre_any(x)
        whole = unless(F(exponent), not has_finite_log(x), special_log(x))
    return whole, log_near_one(opaque(factor - 1))


@inline
def finish(result: F, x: F) -> F:
    """Hardware carries an infinity or NaN through the last step by itself."""
    return unless(result, not has_finite_log(x), special_log(x)) if EMULATED else result


def log(x: F) -> F:
    """Within 2 ULP."""
    whole, rest = log_parts(x)
    return finish(whole * LN2 + opaque(rest), x)


def log2(x: F) -> F:
    """Within 3 ULP, and exact for powers of two."""
    whole, rest = log_parts(x)
    return finish(rest * LOG2_E + whole, x)


def precise_log(x: F) -> tuple[F, F]:
    """log(|x|) as a head and a tail, with about 11 bits more than a float has, for a finite `x` that is not zero.

    With s = (m - 1) / (m + 1), log(m) = 2 atanh(s). A short `s` makes the series' first two terms exact, and the
    addition theorem gives what shortening it has lost.
    """
    factor, exponent = centre_any(x)
    excess = opaque(factor - 1)
    short = head(excess / (factor + 1))
    shortfall = opaque(opaque(excess - 2 * short) - short * head(excess)) - short * opaque(excess - head(excess))
    square = opaque(short * short)
    third = head(square * short * (1 / 3))
    third_lost = opaque(head(square) * short - 3 * third) + opaque(square - head(square)) * short
    tail = square * square * short * polynomial(square, ATANH) + third_lost * (1 / 3)
    tail = opaque(2 * (tail + shortfall / (factor + 1 - short * excess)) + F(exponent) * LN2_PARTS[1])
    whole = F(exponent) * LN2_PARTS[0]
    total = head(whole + 2 * (short + third) + tail)
    return total, opaque(opaque(opaque(whole - total) + 2 * short) + 2 * third) + tail


def log10(x: F) -> F:
    """Within 1 ULP, and exact for powers of ten."""
    large, small = precise_log(x)
    result = large * LOG10_E_PARTS[0] + opaque(small * LOG10_E_PARTS[0] + (large + small) * LOG10_E_PARTS[1])
    return unless(result, not has_finite_log(x), special_log(x))


def scaled_log1p(x: F, doublings: i32) -> F:
    """log((1 + x) 2^doublings) for a finite x > -1."""
    total = opaque(1 + x)
    factor, exponent = centre(bits(total))
    lost = x - opaque(total - 1)
    excess = opaque(opaque(factor - 1) + opaque(lost) * power_of_two(-min(exponent, 64)))
    return F(exponent + doublings) * LN2 + opaque(log_near_one(excess))


def log1p(x: F) -> F:
    """Within 2.5 ULP."""
    result = unless(scaled_log1p(x, 0), inside(x, TINY * TINY) or bits(x) >> FRACTION_BITS == 2 * BIAS + 1, bits(x))
    return unless(result, bits(x) >= SIGN | ONE, SIGN | INFINITY if bits(x) == SIGN | ONE else U(NAN))


def asinh(x: F) -> F:
    """Within 3.5 ULP."""
    size = abs(x)
    # For a huge argument the result is log(2 |x|).
    huge = not inside(x, 1 / (TINY * TINY))
    square = size * size
    result = scaled_log1p(size if huge else size + quotient(square, 1 + root(1 + square)), i32(huge))
    return unless(copysign(result, x), inside(x, TINY) or magnitude(x) >= INFINITY, bits(x))


def acosh(x: F) -> F:
    """Within 3.5 ULP."""
    huge = not inside(x, 1 / (TINY * TINY))
    excess = opaque(x - 1)
    result = scaled_log1p(x if huge else excess + root(excess * excess + 2 * excess), i32(huge))
    return unless(result, bits(x) - ONE >= INFINITY - ONE, INFINITY if bits(x) == INFINITY else U(NAN))


def atanh(x: F) -> F:
    """Within 3.5 ULP."""
    size = abs(x)
    result = scaled_log1p(2 * (size + quotient(size * size, opaque(1 - size))), 0) * 0.5
    result = unless(result, not inside(x, 1), INFINITY if magnitude(x) == ONE else U(NAN))
    return unless(copysign(result, x), inside(x, TINY), bits(x))
