"""The fused multiply-add, rounded once. WGSL's own need not fuse, so this works in integers of two words."""

from encoding import BIAS, GUARD_BITS, INFINITY, NAN, is_finite, is_inf, is_nan, is_zero, pack, sign, unpack
from integers import WIDTH, wide_product
from strict import F, I, U, bits, from_bits, i32, inline, leading_zeros


@inline
def shift_right_sticky(upper: U, lower: U, count: i32) -> tuple[U, U]:
    count = min(count, 2 * WIDTH - 1)
    upper, lower = (U(0), upper | U(lower != 0)) if count >= WIDTH else (upper, lower)
    kept = lower >> count
    return upper >> count, kept | upper << 1 << ~count | U(kept << count != lower)


@inline
def negate_if(condition: bool, upper: U, lower: U) -> tuple[U, U]:
    return (~upper + U(lower == 0), -lower) if condition else (upper, lower)


def fma(a: F, b: F, c: F) -> F:
    a_digits, a_exponent = unpack(a)
    b_digits, b_exponent = unpack(b)
    c_digits, c_exponent = unpack(c)
    product_sign = sign(a) ^ sign(b)
    # Both terms lead near the fourth bit from the top, which leaves room for a carry and a sign.
    product_upper, product_lower = wide_product(a_digits << GUARD_BITS, b_digits << (GUARD_BITS - 1))
    product = (product_upper, product_lower, a_exponent + b_exponent - BIAS + 1, product_sign)
    addend = (c_digits << (GUARD_BITS - 2), U(0), -8 * BIAS if is_zero(c) else c_exponent, sign(c))
    big, small = (addend, product) if product[2] < addend[2] else (product, addend)
    upper, lower = shift_right_sticky(small[0], small[1], big[2] - small[2])
    upper, lower = negate_if(big[3] != small[3], upper, lower)
    upper, lower = upper + big[0] + U(lower + big[1] < lower), lower + big[1]
    negative = I(upper) < 0
    upper, lower = negate_if(negative, upper, lower)
    # One bit short of a word, so that the top bit stays clear.
    far = upper == 0
    upper, lower = (lower >> 1, lower << (WIDTH - 1)) if far else (upper, lower)
    shift = leading_zeros(upper) - 1
    digits = upper << shift | lower >> 1 >> ~shift | U(lower << shift != 0)
    size = pack(digits, big[2] + 2 - shift - (WIDTH - 1 if far else i32(0)))
    result = 0 if upper == 0 else big[3] ^ U(negative) << (WIDTH - 1) | size

    vanishes, explodes = is_zero(a) or is_zero(b), is_inf(a) or is_inf(b)
    result = product_sign & sign(c) if vanishes and is_zero(c) else bits(c) if vanishes or not is_finite(c) else result
    clashes = explodes and (vanishes or (is_inf(c) and sign(c) != product_sign))
    invalid = is_nan(a) or is_nan(b) or is_nan(c) or clashes
    return from_bits(NAN if invalid else product_sign | INFINITY if explodes else result)
