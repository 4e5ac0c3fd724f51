"""A CPU reference under `njit` has Numba's integers, signatures and maths, and its `py_func` has Python's."""
import math

import numba
import numpy as np
from numba import int32, njit


@njit
def brightness(pixel):
    total = 0
    for channel in pixel:
        total += channel
    return total, sum([channel * 2 for channel in pixel])


@njit
def scramble(state):
    for _ in range(3):
        state = state * 6364136223846793005 + 1442695040888963407
    return state


@njit
def stores(out):
    out[0] = 300
    out[1] += 250
    out[2] = np.uint8(out[0] - 45)


@njit(int32(int32, int32))
def ratio(a, b):
    return a / b


@njit("float64(int64)")
def whole(x):
    return x


@njit
def edges(x):
    return math.sqrt(-x), math.log(x - 1), math.exp(1000 * x)


@njit
def blank(n):
    return np.zeros(n, numba.float32)


print(brightness(np.full(3, 200, np.uint8)))
print(scramble(1), scramble.py_func(1) > 2**64)
out = np.full(3, 10, np.uint8)
stores(out)
print(out, ratio(7, 2), whole(2.5), edges(1.0), blank(2).dtype)
