"""Remainders, and Python's `//` and `%` on floats. All are exact, but for the roundings that Python makes too."""

import softfloat
from encoding import (
    GUARD_BITS,
    HIDDEN_BIT,
    NAN,
    copysign,
    flip_sign,
    is_finite,
    is_nan,
    is_zero,
    magnitude,
    pack,
    sign,
    sign_bit,
    unless,
    unpack,
)
from rounding import floor
from softfloat import low_reciprocal, next_digit
from strict import F, U, bits, from_bits, i32, inline, leading_zeros, opaque


@inline
def is_invalid(x: F, y: F) -> bool:
    return not is_finite(x) or is_nan(y) or is_zero(y)


@inline
def reduce(digits: U, divisor: U, distance: i32) -> tuple[U, bool]:
    """What is left of digits 2^distance by the divisor, and whether the quotient is odd."""
    reciprocal = low_reciprocal(divisor)
    digit = U(0)
    while distance > 0:
        digit, digits = next_digit(digits, divisor, reciprocal, min(distance, 18))
        distance -= 18
    over = digits >= divisor
    return digits - divisor if over else digits, (digit & 1 != 0) != over


@inline
def rebuild(digits: U, exponent: i32) -> U:
    """The magnitude of a significand that may have lost its leading bits."""
    shift = leading_zeros(digits) - 1
    return 0 if digits == 0 else pack(digits << shift, exponent + GUARD_BITS - shift)


def fmod(x: F, y: F) -> F:
    digits, exponent = unpack(x)
    divisor, divisor_exponent = unpack(y)
    rest, _ = reduce(digits, divisor | HIDDEN_BIT, 0 if is_invalid(x, y) else exponent - divisor_exponent)
    result = bits(x) if magnitude(x) < magnitude(y) else sign(x) | rebuild(rest, divisor_exponent)
    return from_bits(NAN if is_invalid(x, y) else result)


def remainder(x: F, y: F) -> F:
    digits, exponent = unpack(x)
    divisor, divisor_exponent = unpack(y)
    distance = 0 if is_invalid(x, y) else exponent - divisor_exponent
    rest, odd = reduce(digits, divisor | HIDDEN_BIT, distance)
    # In units of half the divisor's last place, so that an `x` one binade below it fits too.
    rest, odd = (digits, False) if distance < 0 else (rest << 1, odd)
    past_half = rest + U(odd) > divisor
    size = rebuild((divisor << 1) - rest if past_half else rest, divisor_exponent - 1)
    result = flip_sign(from_bits(size), sign(-x if past_half else x))
    result = unless(result, distance < -1 or is_zero(x) or not is_finite(y), bits(x))
    return unless(result, is_invalid(x, y), NAN)


@inline
def has_wrong_sign(rest: F, y: F) -> bool:
    return not is_zero(rest) and sign_bit(rest) != sign_bit(y)


def floor_modulo(x: F, y: F) -> F:
    rest = fmod(x, y)
    return copysign(unless(rest + y, not has_wrong_sign(rest, y), bits(rest)), y)


def floor_divide(x: F, y: F) -> F:
    rest = fmod(x, y)
    ratio = opaque(softfloat.divide(x if is_zero(y) else opaque(x - rest), y))
    ratio = opaque(ratio - 1) if has_wrong_sign(rest, y) else ratio
    # The ratio is whole but for its rounding.
    whole = floor(ratio)
    whole = whole + 1 if is_finite(ratio) and opaque(ratio - whole) > 0.5 else whole
    return unless(whole, is_zero(ratio), sign(x) ^ sign(y))
