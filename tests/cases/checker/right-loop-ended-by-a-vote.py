"""A loop with a barrier runs until a vote ends it."""

import numpy as np
from numba import cuda


@cuda.jit
def halve(a):
    t = cuda.threadIdx.x
    value = a[t]
    while cuda.syncthreads_or(value > 1):
        value //= 2
        cuda.syncthreads()
    a[t] = value


a = np.arange(64, dtype=np.int32)
halve[1, 64](a)
assert (a == np.arange(64) // 32).all()
print("right")
