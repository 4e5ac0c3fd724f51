"""Lanes call a shuffle whose mask leaves them out."""

import numpy as np
from numba import cuda


@cuda.jit
def spread(a):
    t = cuda.threadIdx.x
    a[t] = cuda.shfl_sync(0xFFFF, a[t], 0)


spread[1, 32](np.arange(32, dtype=np.int32))
