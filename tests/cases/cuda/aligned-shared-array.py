"""The third argument of `shared.array` is an alignment, and writes nothing."""
import numpy as np
from numba import cuda


@cuda.jit
def reverse(a):
    tile = cuda.shared.array(4, np.int32, 16)
    t = cuda.threadIdx.x
    tile[t] = a[t]
    cuda.syncthreads()
    a[t] = tile[3 - t]


a = np.arange(4, dtype=np.int32)
reverse[1, 4](a)
