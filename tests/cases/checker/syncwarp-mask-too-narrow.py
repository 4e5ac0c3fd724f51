"""Each half of a warp waits only for itself, but reads from the other."""

import numpy as np
from numba import cuda


@cuda.jit
def swap(a):
    tile = cuda.shared.array(32, np.int32)
    t = cuda.threadIdx.x
    tile[t] = a[t]
    cuda.syncwarp(0x0000FFFF if t < 16 else 0xFFFF0000)
    a[t] = tile[t ^ 16]


a = np.arange(32, dtype=np.int32)
swap[1, 32](a)
