"""A barrier is under a condition on which the whole group agrees."""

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
reverse[2, 32](a, wanted)
assert a.tolist() == list(range(32)) + list(range(63, 31, -1))
print("right")
