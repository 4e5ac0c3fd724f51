"""Only the lanes that take a branch are named in its shuffle."""

import numpy as np
from numba import cuda


@cuda.jit
def spread(a):
    t = cuda.threadIdx.x
    value = a[t]
    members = cuda.ballot_sync(0xFFFFFFFF, t < 16)
    if t < 16:
        value = cuda.shfl_sync(members, value, 3)
    cuda.syncthreads()
    a[t] = value


a = np.arange(32, dtype=np.int32)
spread[1, 32](a)
assert a.tolist() == [3] * 16 + list(range(16, 32))
print("right")
