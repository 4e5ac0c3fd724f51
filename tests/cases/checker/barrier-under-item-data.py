"""A barrier is under a condition that one work-item fails."""

import numpy as np
from numba import cuda


@cuda.jit
def reverse(a, wanted):
    i = cuda.grid(1)
    if wanted[i] != 0:
        value = a[i ^ 31]
        cuda.syncthreads()
        a[i] = value


a = np.arange(64, dtype=np.int32)
wanted = a // 32
wanted[50] = 0
reverse[2, 32](a, wanted)
