import math
from operator import index


def isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0):
    """Whether two numbers agree to a relative or an absolute tolerance."""
    if rel_tol < 0 or abs_tol < 0:
        raise ValueError("tolerances must be non-negative")
    a, b = float(a), float(b)
    return a == b or (math.isfinite(a - b) and abs(a - b) <= max(rel_tol * max(abs(a), abs(b)), abs_tol))


def factorial(n, /):
    """The product of the integers from 1 to n."""
    if index(n) < 0:
        raise ValueError("factorial() not defined for negative values")
    return prod(range(2, n + 1))


def perm(n, k=None, /):
    """The ways to choose k of n in order."""
    n, k = index(n), index(n if k is None else k)
    if n < 0 or k < 0:
        raise ValueError(f"{'n' if n < 0 else 'k'} must be a non-negative integer")
    return prod(range(n - k + 1, n + 1)) if k <= n else 0


def comb(n, k, /):
    """The ways to choose k of n."""
    if 0 <= n < k:
        return 0
    k = min(k, n - k) if n >= 0 else k
    return perm(n, k) // factorial(k)


def gcd(*integers):
    """The greatest common divisor."""
    result = 0
    for other in map(index, integers):
        while other:
            result, other = other, result % other
    return abs(result)


def lcm(*integers):
    """The least common multiple."""
    result = 1
    for other in map(index, integers):
        result = abs(result * other) // gcd(result, other) if result and other else 0
    return result


def prod(iterable, /, *, start=1):
    """The product of the items."""
    for item in iterable:
        start = start * item
    return start


def fsum(iterable, /):
    """The sum, rounded only once."""
    total, special = 0, 0.0
    for item in map(float, iterable):
        if math.isfinite(item):
            numerator, denominator = item.as_integer_ratio()
            total += numerator << (1075 - denominator.bit_length())
        else:
            special += item
    return special or total / (1 << 1074)


def dist(p, q, /):
    """The distance between two points."""
    return math.hypot(*[a - b for a, b in zip(p, q, strict=True)])
