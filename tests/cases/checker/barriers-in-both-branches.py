"""Each branch has a barrier of its own, and they do not meet."""

import numpy as np
from numba import cuda


@cuda.jit
def fill(a):
    t = cuda.threadIdx.x
    if t % 2 == 0:
        a[t] = 1
        cuda.syncthreads()
    else:
        a[t] = 2
        cuda.syncthreads()


fill[1, 64](np.zeros(64, dtype=np.int32))
