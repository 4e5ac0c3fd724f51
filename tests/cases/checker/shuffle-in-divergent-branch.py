"""A shuffle names the whole warp, but half of it waits at a barrier."""

import numpy as np
from numba import cuda


@cuda.jit
def spread(a):
    t = cuda.threadIdx.x
    value = a[t]
    members = cuda.ballot_sync(0xFFFFFFFF, t < 16)
    if t < 16:
        value = cuda.shfl_sync(0xFFFFFFFF, value, 3)
    cuda.syncthreads()
    a[t] = value


a = np.arange(32, dtype=np.int32)
spread[1, 32](a)
