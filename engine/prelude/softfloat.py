"""IEEE 754 arithmetic in integers: correctly rounded, ties to even, with subnormals, infinities and NaN.

It stands in for float64 where the device has none. There are no branches, which drivers compile slowly.
The `_normal` forms serve the math library, which deals with special values itself: they take finite operands, do not
overflow, and treat subnormals as zero.
"""

from encoding import (
    BIAS,
    GUARD_BITS,
    HIDDEN_BIT,
    INFINITY,
    NAN,
    SIGN,
    SPECIAL_FIELD,
    add_to_exponent,
    field,
    is_finite,
    is_inf,
    is_nan,
    is_zero,
    magnitude,
    pack,
    rank,
    round_to_nearest,
    shift_right_sticky,
    sign,
    sign_bit,
    significand,
    stored_parts,
    unpack,
)
from integers import WIDTH, wide_product
from strict import F, I, U, bits, by_width, f32, f64, from_bits, high, i32, inline, leading_zeros, rough_sqrt, u32, u64

# Long division finds this many bits at a time, from a float32 guess.
DIGIT_BITS = by_width(13, 18)
DIGITS = by_width(2, 3)


def add(a: F, b: F) -> F:
    swap = magnitude(a) < magnitude(b)
    big, small = (b, a) if swap else (a, b)
    big_digits, exponent = stored_parts(big)
    small_digits, small_exponent = stored_parts(small)
    aligned = shift_right_sticky(small_digits << (GUARD_BITS - 1), exponent - small_exponent)
    opposed = I(bits(a) ^ bits(b)) < 0
    total = (big_digits << (GUARD_BITS - 1)) + (-aligned if opposed else aligned)
    shift = min(leading_zeros(total) - 1, exponent)
    rounded = round_to_nearest(total << shift, exponent + 1 - shift)
    rounded = INFINITY if exponent + 1 - shift >= SPECIAL_FIELD else rounded
    result = sign(a) & sign(b) if total == 0 else sign(big) | rounded
    special = NAN if total == 0 else bits(big)
    return from_bits(result if is_finite(big) else special)


@inline
def product(a: U, b: U) -> tuple[U, i32]:
    """The guarded significand of a product of significands, and 1 if it reached 2."""
    top, rest = wide_product(a << (GUARD_BITS + 1), b << GUARD_BITS)
    carried = top >= SIGN >> 1
    return (top if carried else top << 1) | U(rest != 0), i32(carried)


def multiply(a: F, b: F) -> F:
    # If the larger is subnormal too, the product rounds to zero whatever its digits are.
    big, small = (b, a) if field(a) < field(b) else (a, b)
    small_digits, small_exponent = unpack(small)
    digits, carry = product(significand(big), small_digits)
    result = 0 if is_zero(small) else pack(digits, field(big) + small_exponent + carry - BIAS)
    special = NAN if is_nan(big) or is_nan(small) or is_zero(small) else U(INFINITY)
    return from_bits(sign(a) ^ sign(b) | (result if is_finite(big) else special))


def multiply_normal(a: F, b: F) -> F:
    digits, carry = product(significand(a), significand(b))
    exponent = field(a) + field(b) + carry - BIAS
    vanishes = min(min(field(a), field(b)), exponent) < 1
    return from_bits(sign(a) ^ sign(b) | (0 if vanishes else round_to_nearest(digits, exponent)))


def ldexp_normal(x: F, change: i32) -> F:
    return from_bits(sign(x) if min(field(x), field(x) + change) < 1 else bits(add_to_exponent(x, change)))


@inline
def estimate(digits: U) -> f32:
    """A number below four significands, in a unit that keeps it within 31 bits."""
    return f32(i32(digits >> by_width(0, 24)))


@inline
def low_reciprocal(divisor: U) -> f32:
    """Too small by more than all the roundings of a guess, so that no digit is ever too large."""
    return (1 - 2.0**-20) / estimate(divisor)


@inline
def next_digit(rest: U, divisor: U, reciprocal: f32, count: i32) -> tuple[U, U]:
    """Up to 18 more bits of a quotient, and the new remainder, which stays below twice the divisor."""
    digit = U(u32(i32(estimate(rest) * reciprocal * f32(i32(1) << count))))
    return digit, (rest << count) - digit * divisor


@inline
def ratio(a: U, b: U) -> tuple[U, i32]:
    """The guarded significand of a quotient of significands, and 1 if it fell below 1."""
    borrowed = a < b
    rest = a << 1 if borrowed else a
    reciprocal = low_reciprocal(b)
    digits = U(0)
    left = i32(DIGITS)
    while left > 0:
        digit, rest = next_digit(rest, b, reciprocal, DIGIT_BITS)
        digits = (digits << DIGIT_BITS) + digit
        left -= 1
    digits += U(rest >= b)
    return digits << (WIDTH - 2 - DIGITS * DIGIT_BITS) | U(rest != 0 and rest != b), i32(borrowed)


def divide(a: F, b: F) -> F:
    a_digits, a_exponent = unpack(a)
    b_digits, b_exponent = unpack(b)
    digits, borrow = ratio(a_digits, b_digits | HIDDEN_BIT)
    result = pack(digits, a_exponent - b_exponent - borrow + BIAS)
    vanishes, explodes = is_zero(a) or is_inf(b), is_inf(a) or is_zero(b)
    result = 0 if vanishes else INFINITY if explodes else result
    return from_bits(NAN if is_nan(a) or is_nan(b) or (vanishes and explodes) else sign(a) ^ sign(b) | result)


def divide_normal(a: F, b: F) -> F:
    digits, borrow = ratio(significand(a), significand(b))
    exponent = field(a) - field(b) - borrow + BIAS
    return from_bits(sign(a) ^ sign(b) | (0 if min(field(a), exponent) < 1 else round_to_nearest(digits, exponent)))


def sqrt(x: f64) -> f64:
    """Starts from 19 bits of a float32 root, and gains 18 with each Newton step on the exact remainder."""
    digits, exponent = unpack(x)
    digits = digits << 1 if exponent & 1 == 0 else digits
    guess = rough_sqrt(f32(i32(digits >> 24 | 1)) * 256)
    root = u64(u32(i32(guess + 0.5)))
    rest = digits - (root * root << 16)
    reciprocal = 2.0**11 / guess
    for gained, dropped in ((20, 10), (36, 12)):
        # The offset makes a truncating cast round to nearest.
        digit = u64(i32(f32(i32(rest >> dropped)) * reciprocal + (2.0**19 + 0.5)) - (1 << 19))
        rest = (rest << gained) - digit * ((root << 19) + digit)
        root = (root << 18) + digit
    guarded = (root - u64(i32(high(rest)) < 0)) << 8 | u64(rest != 0)
    result = round_to_nearest(guarded, (exponent + BIAS) >> 1)
    result = NAN if sign_bit(x) else result if is_finite(x) else bits(x)
    return from_bits(bits(x) if is_zero(x) else result)


def less(a: F, b: F) -> bool:
    """Of two numbers that are not NaN, as is `equal`."""
    return rank(a) < rank(b)


def equal(a: F, b: F) -> bool:
    return bits(a) == bits(b) or magnitude(a) | magnitude(b) == 0
