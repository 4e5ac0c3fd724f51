"""Functions of `math`, NumPy and libdevice that are short programs over the basic operations."""

import math

import numpy as np


def integer_power(base, exponent):
    # As in Numba, a negative exponent leaves the whole part of the result.
    if exponent < 0 and abs(base) != 1:
        return base * 0
    result = base * 0 + 1
    square = base
    for bit in range(64):
        remaining = abs(exponent) >> bit
        if remaining == 0:
            break
        if remaining & 1:
            result *= square
        square *= square
    return result


def modular_power(base, exponent, modulus):
    assert exponent >= 0, "pow() takes no negative exponent in a kernel"
    assert 0 < abs(modulus) <= 1 << 31, "the modulus of pow() must be from 1 to 2**31 in a kernel"
    result = 1 % modulus
    square = base % modulus
    for bit in range(64):
        if exponent >> bit == 0:
            break
        if (exponent >> bit) & 1:
            result = result * square % modulus
        square = square * square % modulus
    return result


def round_to_digits(x, digits):
    if isinstance(x, int):
        if digits >= 0:
            return x
        unit = 10 ** min(-digits, 18)
        quotient, rest = divmod(x, unit)
        return (quotient + int(2 * rest + (quotient & 1) > unit)) * unit
    if digits == 0:
        return math.copysign(round(x), x) if abs(x) < 2**52 else x
    scale = 10.0 ** int(abs(digits))
    scaled = x * scale if digits > 0 else x / scale
    if not abs(scaled) < 2**52:
        return x
    whole = math.copysign(round(scaled), x)
    # A product that lands on a half may have been rounded onto it. It is in no sum, with which it could fuse.
    if digits > 0 and (scaled == whole + 0.5 or scaled == whole - 0.5):
        lost = math.fma(x, scale, -scaled)
        if lost != 0:
            whole = np.ceil(scaled) if lost > 0 else np.floor(scaled)
    return whole / scale if digits > 0 else (whole * scale if whole != 0 else whole)


def numpy_round(x, decimals=0):
    if isinstance(x, int):
        return round_to_digits(x, decimals)
    scale = 10.0 ** int(abs(decimals))
    return np.rint(x * scale) / scale if decimals >= 0 else np.rint(x / scale) * scale


def fabs(x):
    if isinstance(x, int):
        return abs(x * 1.0)
    return abs(x)


def degrees(x):
    return x * (180 / math.pi)


def radians(x):
    return x * (math.pi / 180)


def isclose(a, b, rel_tol=1e-09, abs_tol=0.0):
    gap = abs(a * 1.0 - b)
    return a == b or (gap < math.inf and gap <= max(rel_tol * max(abs(a), abs(b)), abs_tol))


def numpy_isclose(a, b, rtol=1e-05, atol=1e-08):
    return a == b or (abs(b) < math.inf and abs(a * 1.0 - b) <= atol + rtol * abs(b))


def gcd(a, b):
    larger, smaller = a | 0, b | 0
    while smaller != 0:
        larger, smaller = smaller, larger % smaller
    return abs(larger)


def lcm(a, b):
    return abs(a // max(gcd(a, b), 1) * b)


def isqrt(n):
    assert n >= 0, "isqrt() takes no negative argument"
    root = 0
    for bit in range(31, -1, -1):
        trial = root | (1 << bit)
        if np.uint64(trial) * np.uint64(trial) <= n:
            root = trial
    return root


def perm(n, k):
    assert n >= 0 and k >= 0, "a count must not be negative"
    product = 1
    for factor in range(n, max(n - k, -1), -1):
        assert factor == 0 or product <= (2**63 - 1) // factor, "the result does not fit in 64 bits"
        product *= factor
    return product


def factorial(n):
    return perm(n, n)


def comb(n, k):
    assert n >= 0 and k >= 0, "a count must not be negative"
    ways = int(k <= n)
    for taken in range(1, min(int(k), int(n) - int(k)) + 1):
        common = gcd(ways, taken)
        ways = ways // common * ((int(n) + 1 - taken) // (taken // common))
    return ways


def bit_length(n):
    length = 0
    for bit in range(64):
        if np.uint64(abs(n)) >> bit:
            length = bit + 1
    return length


def is_integer(x):
    return x % 1 == 0


def square(x):
    return x * x


def reciprocal(x):
    if isinstance(x, int):
        return x if abs(x) == 1 else x - x
    return 1 / x


def sign(x):
    if isinstance(x, complex):
        if math.isinf(x.real) != math.isinf(x.imag):
            return complex(math.copysign(1, x.real), 0) if math.isinf(x.real) else complex(0, math.copysign(1, x.imag))
        return x if x == 0 else x / abs(x)
    return 1 if x > 0 else (-1 if x < 0 else abs(x))


def maximum(a, b):
    return a if a >= b or is_nan(a) else b


def minimum(a, b):
    return a if a <= b or is_nan(a) else b


def fmax(a, b):
    return a if a >= b or is_nan(b) else b


def fmin(a, b):
    return a if a <= b or is_nan(b) else b


def clip(x, low, high):
    if low is None:
        return minimum(x, high)
    if high is None:
        return maximum(x, low)
    return minimum(maximum(x, low), high)


def where(condition, yes, no):
    return yes if condition else no


def truncated_remainder(a, b):
    if isinstance(a, int) and isinstance(b, int):
        rest = a % b
        return rest - b if rest != 0 and (rest < 0) != (a < 0) else rest
    return math.fmod(a, b)


def float_power(base, exponent):
    return (base * np.float64(1)) ** exponent


def heaviside(x, at_zero):
    return (at_zero if x == 0 else sign(max(x, 0))) * 1.0


def logaddexp(a, b):
    return maximum(a, b) + (0.6931471805599453 if a == b else math.log1p(math.exp(-math.fabs(a - b * 1.0))))


def logaddexp2(a, b):
    return maximum(a, b) + (1.0 if a == b else math.log1p(math.exp2(-math.fabs(a - b * 1.0))) * 1.4426950408889634)


def sinc(x):
    return 1.0 if x == 0 else math.sin(math.pi * x) / (math.pi * x)


def logical_and(a, b):
    return bool(a) & bool(b)


def logical_or(a, b):
    return bool(a) | bool(b)


def logical_xor(a, b):
    return bool(a) ^ bool(b)


def real_part(z):
    return z.real


def imaginary_part(z):
    return z.imag


def conjugate(z):
    return z.conjugate()


def saturate(x):
    return min(max(0.0, x), 1.0)


def positive_difference(a, b):
    return 0.0 if a <= b else a - b


def sine_and_cosine(x):
    return math.sin(x), math.cos(x)


def sine_of_half_turns(x):
    turn = math.remainder(x, 2)
    return math.sin(math.pi * (turn if abs(turn) <= 0.5 else math.copysign(1, turn) - turn))


def cosine_of_half_turns(x):
    return math.sin(math.pi * (0.5 - abs(math.remainder(x, 2))))


def normal_cdf(x):
    return 0.5 * math.erfc(x * -0.7071067811865476)


def reciprocal_cbrt(x):
    return 1 / math.cbrt(x)


def reciprocal_hypot(x, y):
    return 1 / math.hypot(x, y)


def fraction_and_whole(x):
    whole = np.trunc(x * 1.0)
    return math.copysign(0.0 if math.isinf(x) else x - whole, x), whole


def is_nan(x):
    # Unlike math.isnan, this takes integers without making them float64.
    return x != x  # noqa: PLR0124
