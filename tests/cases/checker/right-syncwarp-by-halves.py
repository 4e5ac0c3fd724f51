"""Each half of a warp has a barrier of its own, and exchanges only within itself."""

import numpy as np
from numba import cuda


@cuda.jit
def swap(a):
    tile = cuda.shared.array(32, np.int32)
    t = cuda.threadIdx.x
    tile[t] = a[t]
    cuda.syncwarp(0x0000FFFF if t < 16 else 0xFFFF0000)
    a[t] = tile[t ^ 8]


a = np.arange(32, dtype=np.int32)
swap[1, 32](a)
assert (a == np.arange(32) ^ 8).all()
print("right")
