"""The IEEE 754 formats: taking floats apart and putting them together, with integer operations alone. All exact.

Drivers may assume that no NaN or infinity exists and may flush subnormals, so special values are decided here, by bits.
"""

from integers import WIDTH
from strict import F, I, U, bits, by_width, from_bits, i32, inline, leading_zeros, u32

DOUBLE = WIDTH == 64
FRACTION_BITS = by_width(23, 52)
BIAS = by_width(127, 1023)
SPECIAL_FIELD = 2 * BIAS + 1
SIGN = 1 << (WIDTH - 1)
HIDDEN_BIT = 1 << FRACTION_BITS
ONE = BIAS << FRACTION_BITS
INFINITY = SPECIAL_FIELD << FRACTION_BITS
NAN = INFINITY | HIDDEN_BIT >> 1
# While it is being rounded, a significand has its leading bit second from the top, and this many extra bits below.
GUARD_BITS = WIDTH - 2 - FRACTION_BITS


@inline
def sign(x: F) -> U:
    return bits(x) & SIGN


@inline
def magnitude(x: F) -> U:
    """The bits of |x|, which are in the same order as the values. NaN comes last."""
    return bits(x) & (SIGN - 1)


@inline
def field(x: F) -> i32:
    return i32(magnitude(x) >> FRACTION_BITS)


@inline
def inside(x: F, limit: F) -> bool:
    """|x| < limit, which is false of NaN."""
    return magnitude(x) < bits(limit)


@inline
def is_nan(x: F) -> bool:
    return magnitude(x) > INFINITY


@inline
def is_inf(x: F) -> bool:
    return magnitude(x) == INFINITY


@inline
def is_finite(x: F) -> bool:
    return magnitude(x) < INFINITY


@inline
def is_zero(x: F) -> bool:
    return magnitude(x) == 0


@inline
def sign_bit(x: F) -> bool:
    return I(bits(x)) < 0


@inline
def copysign(x: F, source: F) -> F:
    return from_bits(magnitude(x) | sign(source))


@inline
def flip_sign(x: F, flip: U) -> F:
    return from_bits(bits(x) ^ flip)


@inline
def unless(x: F, special: bool, pattern: U) -> F:
    """`x`, or in a special case the float with these bits."""
    return from_bits(pattern if special else bits(x))


@inline
def leading_bits(x: F, count: int) -> F:
    return from_bits(bits(x) & ((1 << WIDTH) - (1 << (FRACTION_BITS + 1 - count))))


@inline
def head(x: F) -> F:
    """The leading half of `x`. The product of two heads is exact, whether or not the device fuses."""
    return leading_bits(x, (FRACTION_BITS + 1) // 2)


@inline
def power_of_two(exponent: i32) -> F:
    return from_bits(U(exponent + BIAS) << FRACTION_BITS)


@inline
def add_to_exponent(x: F, change: i32) -> F:
    """x 2^change, if that and `x` are both normal."""
    return from_bits(bits(x) + (U(change) << FRACTION_BITS))


@inline
def significand(x: F) -> U:
    """Of a normal number."""
    return bits(x) & (HIDDEN_BIT - 1) | HIDDEN_BIT


@inline
def stored_parts(x: F) -> tuple[U, i32]:
    """The significand and biased exponent; a subnormal has exponent 1 and no leading bit."""
    exponent = max(field(x), 1)
    return magnitude(x) - (U(exponent - 1) << FRACTION_BITS), exponent


def unpack(x: F) -> tuple[U, i32]:
    """The significand and biased exponent; a subnormal is shifted up, and its exponent is below 1."""
    digits, exponent = stored_parts(x)
    shift = leading_zeros(digits) - (GUARD_BITS + 1)
    return digits << shift, exponent - shift


@inline
def shift_right_sticky(digits: U, count: i32) -> U:
    """Keeps in the lowest bit whether anything was shifted out. The top bit must be clear."""
    count = min(count, WIDTH - 1)
    kept = digits >> count
    return kept | U(kept << count != digits)


@inline
def round_to_nearest(digits: U, exponent: i32) -> U:
    """The magnitude of a number in range. A carry out of the significand lands in the exponent, as it should."""
    odd = u32(digits) >> GUARD_BITS & 1
    rounded = (digits + U(odd + ((1 << (GUARD_BITS - 1)) - 1))) >> GUARD_BITS
    return rounded + (U(exponent - 1) << FRACTION_BITS)


def pack(digits: U, exponent: i32) -> U:
    """The magnitude of any number, from its guarded significand and biased exponent."""
    stored = max(exponent, 1)
    rounded = round_to_nearest(shift_right_sticky(digits, stored - exponent), stored)
    return INFINITY if exponent >= SPECIAL_FIELD else rounded


@inline
def scale(x: F, change: i32) -> F:
    """x 2^change for a normal `x`, with overflow and gradual underflow."""
    return from_bits(sign(x) | pack(significand(x) << GUARD_BITS, field(x) + change))


def ldexp(x: F, change: i32) -> F:
    digits, exponent = unpack(x)
    scaled = pack(digits << GUARD_BITS, exponent + min(max(change, -4 * BIAS), 4 * BIAS))
    return unless(x, is_finite(x) and not is_zero(x), sign(x) | scaled)


@inline
def split(x: F) -> tuple[F, i32]:
    """|x| as a fraction in [1/2, 1) and an exponent, for a finite `x` that is not zero."""
    digits, exponent = unpack(x)
    return from_bits(digits + (ONE - 2 * HIDDEN_BIT)), exponent - (BIAS - 1)


def mantissa(x: F) -> F:
    return unless(x, is_finite(x) and not is_zero(x), sign(x) | bits(split(x)[0]))


def exponent(x: F) -> i32:
    return split(x)[1] if is_finite(x) and not is_zero(x) else 0


@inline
def rank(x: F) -> I:
    """An integer that is ordered as the floats are, with both zeros alike."""
    return -I(magnitude(x)) if sign_bit(x) else I(magnitude(x))


def nextafter(x: F, target: F) -> F:
    step = bits(x) + 1 if (rank(x) < rank(target)) != sign_bit(x) else bits(x) - 1
    step = sign(target) | 1 if is_zero(x) else step
    step = bits(target) if rank(x) == rank(target) else step
    return from_bits(NAN if is_nan(x) or is_nan(target) else step)


def fmin(a: F, b: F) -> F:
    return unless(a, is_nan(a) or (rank(b) < rank(a) and not is_nan(b)), bits(b))


def fmax(a: F, b: F) -> F:
    return unless(a, is_nan(a) or (rank(a) < rank(b) and not is_nan(b)), bits(b))
