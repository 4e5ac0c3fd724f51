"""What the math library is built from, in the best form for float32, for float64, and for emulated float64.

Plain operators in the library see only finite numbers, may flush subnormals and may fuse. A driver may also regroup
them, so each step whose rounding matters goes through `opaque`.
"""

import softfloat
from conversions import nearest_i32
from encoding import (
    BIAS,
    DOUBLE,
    FRACTION_BITS,
    field,
    head,
    inside,
    is_zero,
    round_to_nearest,
    sign_bit,
    significand,
    unless,
)
from integers import full_product
from strict import (
    HAS_FLOAT64,
    F,
    Table,
    bits,
    f64,
    fixed_point,
    from_bits,
    high,
    i32,
    i64,
    inline,
    join,
    leading_zeros,
    lookup,
    low,
    mul_high,
    opaque,
    rough_sqrt,
    u32,
    u64,
)

EMULATED = DOUBLE and not HAS_FLOAT64
# Below this, x^2 is lost beside 1.
TINY = 2.0 ** -(FRACTION_BITS // 2 + 2)
FIXED_BITS = 62


@inline
def ieee_multiply(a: F, b: F) -> F:
    """With overflow and, in float64, subnormals."""
    return softfloat.multiply(a, b) if EMULATED else a * b


@inline
def quotient(a: F, b: F) -> F:
    """a / b to about half an ULP. A float32 division may be off by 2.5, so it is corrected by its remainder."""
    if DOUBLE:
        return a / b
    reciprocal = opaque(1 / b)
    first = head(a * reciprocal)
    rest = opaque(a - first * head(b)) - first * opaque(b - head(b))
    return first + rest * reciprocal


@inline
def root(x: F) -> F:
    """The square root to about half an ULP."""
    if DOUBLE:
        return rough_sqrt(x)
    guess = rough_sqrt(x)
    first = head(guess)
    return unless(first + (x - first * first) / (guess + first), is_zero(x), 0)


@inline
def nearest(x: F) -> tuple[F, i32]:
    """The nearest whole number, as a float and as an integer, for |x| < 2^22."""
    if EMULATED:
        whole = nearest_i32(x)
        return F(whole), whole
    shifter = F(1.5 * 2.0**FRACTION_BITS)
    shifted = opaque(x + shifter)
    return shifted - shifter, i32(bits(shifted)) - i32(bits(shifter))


@inline
def polynomial(x: F, coefficients: Table) -> F:
    """Needs |x| <= 1 and partial sums under 2. In emulation the error is absolute, about 2^-58, plus one rounding."""
    if EMULATED:
        return fixed_polynomial(x, coefficients, 0, len(coefficients))
    total = F(coefficients[-1])
    for coefficient in reversed(coefficients[:-1]):
        total = total * x + coefficient if coefficient != 0 else total * x
    return total


@inline
def odd_series(x: F, coefficients: Table) -> F:
    """x + x^3 P(x^2)."""
    return unless(x + opaque(x * polynomial(x * x, (0.0,) + coefficients)), inside(x, TINY), bits(x))


@inline
def piecewise(x: F, piece: u32, pieces: Table) -> F:
    """One of several polynomials. Emulation has a single loop for them all, which keeps the shader small."""
    if EMULATED:
        joined, start, end = (), u32(0), u32(0)
        for index in range(len(pieces)):
            start = len(joined) if piece >= index else start
            joined += pieces[index]
            end = len(joined) if piece >= index else end
        return fixed_polynomial(x, joined, start, end)
    total = F(0)
    for index in range(len(pieces)):
        if piece == index:
            total = polynomial(x, pieces[index])
    return total


@inline
def fixed_polynomial(x: f64, coefficients: Table, start: u32, end: u32) -> f64:
    """Horner's rule in 64-bit fixed point, which takes a fifth of the work of emulated floats."""
    words = fixed_point(coefficients, FIXED_BITS)
    fraction = to_fraction(x)
    total = u64(0)
    index = 2 * end
    while index > 2 * start:
        index -= 2
        total = times_fraction(total, fraction, sign_bit(x)) + join(lookup(words, index), lookup(words, index + 1))
    return from_fixed(total)


def to_fraction(x: f64) -> u64:
    """|x| 2^64, held just under 2^64."""
    shift = BIAS - 1 - field(x)
    return (1 << 64) - 1 if shift < 0 else 0 if shift > 63 else significand(x) << 11 >> shift


@inline
def times_fraction(total: u64, fraction: u64, negate: bool) -> u64:
    """Within three units: the low partial product is left out, and a complement stands for a negation."""
    signs = u64(i64(total) >> 63)
    size = total ^ signs
    cross = u64(mul_high(high(size), low(fraction))) + u64(mul_high(low(size), high(fraction)))
    return (full_product(high(size), high(fraction)) + cross) ^ (~signs if negate else signs)


def from_fixed(total: u64) -> f64:
    signs = u64(i64(total) >> 63)
    size = total ^ signs
    shift = leading_zeros(size) - 1
    rounded = round_to_nearest(size << shift, BIAS + 62 - FIXED_BITS - shift)
    return from_bits(0 if size < 4 else rounded | signs << 63)
