"""A warp barrier does not order two warps."""

import numpy as np
from numba import cuda


@cuda.jit
def swap(a):
    tile = cuda.shared.array(64, np.int32)
    t = cuda.threadIdx.x
    tile[t] = a[t]
    cuda.syncwarp()
    a[t] = tile[t ^ 32]


swap[1, 64](np.arange(64, dtype=np.int32))
