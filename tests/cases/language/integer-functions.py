"""Powers, rounding, the integer functions of `math`, and literals past 64 bits."""
import math

import numpy as np
from numba import cuda


@cuda.jit
def compute(out, floats):
    i = cuda.grid(1)
    n = i * 7 - 10
    out[i, 0] = n**3 + 2**i + 3**i
    out[i, 1] = math.gcd(n, 12) + 100 * math.lcm(n, 4)
    out[i, 2] = math.isqrt(i * 1000) + math.factorial(i) + math.comb(10, i)
    out[i, 3] = pow(n, i + 20, 1009)
    out[i, 4] = round(n * 25, -2) + n.bit_length()
    out[i, 5] = (n & (2**64 - 1)) >> 60
    out[i, 6] = (n * 1000003) % 2**64 >> 40
    floats[i, 0] = n * 10**-2 + 10**20 * 1e-19
    floats[i, 1] = round(n / 3, 2)
    floats[i, 2] = math.ldexp(*math.frexp(n * 0.3)) + math.modf(n / 4)[0]
    floats[i, 3] = min(float("inf"), abs(n) ** 0.5, 3)


out = np.zeros((6, 7), dtype=np.int64)
floats = np.zeros((6, 4))
compute[1, 6](out, floats)
