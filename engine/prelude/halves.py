"""64-bit integers on a device that has only 32 bits. Every result is exact.

The compiler itself splits bitwise operations, choices, casts and shifts by a constant.
"""

import strict
from strict import f32, high, i32, i64, join, low, mul_high, u32, u64


def add(a: u64, b: u64) -> u64:
    low_sum = low(a) + low(b)
    return join(low_sum, high(a) + high(b) + u32(low_sum < low(b)))


def subtract(a: u64, b: u64) -> u64:
    return join(low(a) - low(b), high(a) - high(b) - u32(low(a) < low(b)))


def multiply(a: u64, b: u64) -> u64:
    return join(low(a) * low(b), mul_high(low(a), low(b)) + low(a) * high(b) + high(a) * low(b))


def equal(a: u64, b: u64) -> bool:
    return (low(a) ^ low(b)) | (high(a) ^ high(b)) == 0


def less(a: u64, b: u64) -> bool:
    return high(a) < high(b) or (high(a) == high(b) and low(a) < low(b))


def less_signed(a: i64, b: i64) -> bool:
    return i32(high(a)) < i32(high(b)) or (high(a) == high(b) and low(a) < low(b))


def shift_left(a: u64, count: u32) -> u64:
    near = low(a) << count
    # Two steps, because a count of 32 would wrap to 0.
    carried = high(a) << count | low(a) >> 1 >> ~count
    far = count & 32 != 0
    return join(0 if far else near, near if far else carried)


def shift_right(a: u64, count: u32) -> u64:
    near = high(a) >> count
    carried = low(a) >> count | high(a) << 1 << ~count
    far = count & 32 != 0
    return join(near if far else carried, 0 if far else near)


def shift_right_signed(a: i64, count: u32) -> u64:
    near = u32(i32(high(a)) >> count)
    carried = low(a) >> count | high(a) << 1 << ~count
    far = count & 32 != 0
    return join(near if far else carried, u32(i32(high(a)) >> 31) if far else near)


def leading_zeros(a: u64) -> u64:
    empty = high(a) == 0
    return u64(u32(strict.leading_zeros(low(a) if empty else high(a))) + (32 if empty else u32(0)))


def trailing_zeros(a: u64) -> u64:
    empty = low(a) == 0
    return u64(u32(strict.trailing_zeros(high(a) if empty else low(a))) + (32 if empty else u32(0)))


def pop_count(a: u64) -> u64:
    return u64(u32(strict.pop_count(low(a)) + strict.pop_count(high(a))))


def reverse_bits(a: u64) -> u64:
    return join(strict.reverse_bits(high(a)), strict.reverse_bits(low(a)))


def long_division(dividend: u64, divisor: u64) -> tuple[u64, u64]:
    """Quotient and remainder; a zero divisor counts as 1.

    Each round takes a float32 guess that is surely too small, and gains about 19 bits.
    """
    divisor = divisor | u64(divisor == 0)
    if high(dividend) | high(divisor) == 0:
        return u64(low(dividend) // low(divisor)), u64(low(dividend) % low(divisor))
    reciprocal = (1 - 2.0**-20) / (f32(high(divisor)) * 2.0**32 + f32(low(divisor)))
    quotient = u64(0)
    while dividend >= divisor:
        guess = (f32(high(dividend)) * 2.0**32 + f32(low(dividend))) * reciprocal
        step = u64(max(guess, 1.0))
        dividend -= step * divisor
        quotient += step
    return quotient, dividend


def divide(a: u64, b: u64) -> u64:
    return long_division(a, b)[0]


def remainder(a: u64, b: u64) -> u64:
    return long_division(a, b)[1]


def divide_signed(a: i64, b: i64) -> u64:
    quotient = divide(u64(abs(a)), u64(abs(b)))
    return -quotient if a ^ b < 0 else quotient


def remainder_signed(a: i64, b: i64) -> u64:
    rest = remainder(u64(abs(a)), u64(abs(b)))
    return -rest if a < 0 else rest
