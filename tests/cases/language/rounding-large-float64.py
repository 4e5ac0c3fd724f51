"""Rounding and remainders of float64 values that no float32 holds, with and without `fastmath`."""

import numpy as np
from numba import cuda


def rounded(x, out):
    i = cuda.grid(1)
    out[i, 0] = np.floor(x[i])
    out[i, 1] = np.ceil(x[i])
    out[i, 2] = np.trunc(x[i])
    out[i, 3] = np.rint(x[i])
    out[i, 4] = x[i] // 1.0
    out[i, 5] = int(x[i])


x = np.array([2.0**24 + 0.75, -(2.0**31) - 0.25, 2.0**40 + 1.5, 0.5 - 2.0**52])
exact, fast = np.zeros((4, 6)), np.zeros((4, 6))
cuda.jit(rounded)[1, 4](x, exact)
cuda.jit(rounded, fastmath=True)[1, 4](x, fast)
