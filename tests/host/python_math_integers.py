import math
print(math.factorial(25), math.comb(10, 3), math.comb(3, 5), math.perm(5, 2), math.gcd(12, -18), math.lcm(4, 6), math.isqrt(10**20 + 1), math.prod((2, 3, 4)), math.ceil(10**20 + 1))
for action in (lambda: math.sqrt(-1), lambda: math.log(0), lambda: math.exp(1000), lambda: math.acos(2), lambda: math.factorial(-1), lambda: math.sin("a")):
    try:
        action()
    except (ValueError, OverflowError, TypeError) as error:
        print(type(error).__name__, error)
