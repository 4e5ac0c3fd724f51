"""The last warp of a reduction relies on lock-step, which no GPU since Volta promises."""

import numpy as np
from numba import cuda


@cuda.jit
def total(a, out):
    tile = cuda.shared.array(64, np.int32)
    t = cuda.threadIdx.x
    tile[t] = a[t]
    cuda.syncthreads()
    if t < 32:
        stride = 32
        while stride > 0:
            if t < stride:
                tile[t] += tile[t + stride]
            stride //= 2
    if t == 0:
        out[0] = tile[0]


a = np.arange(64, dtype=np.int32)
out = np.zeros(1, dtype=np.int32)
total[1, 64](a, out)
