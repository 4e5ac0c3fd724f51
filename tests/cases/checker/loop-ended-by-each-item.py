"""Each work-item leaves a loop with a barrier when it is done."""

import numpy as np
from numba import cuda


@cuda.jit
def halve(a):
    t = cuda.threadIdx.x
    value = a[t]
    while value > 1:
        value //= 2
        cuda.syncthreads()
    a[t] = value


a = np.arange(64, dtype=np.int32)
halve[1, 64](a)
