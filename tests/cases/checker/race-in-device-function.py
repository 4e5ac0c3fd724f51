"""The race is between two calls of a function."""

import numpy as np
from numba import cuda


@cuda.jit(device=True)
def exchange(tile, t, value):
    tile[t] = value
    cuda.syncthreads()
    return tile[(t + 1) % 64]


@cuda.jit
def rotate_twice(a):
    tile = cuda.shared.array(64, np.int32)
    t = cuda.threadIdx.x
    a[t] = exchange(tile, t, exchange(tile, t, a[t]))


rotate_twice[1, 64](np.arange(64, dtype=np.int32))
