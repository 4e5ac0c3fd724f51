"""A scan reads the row that others write in the same turn."""

import numpy as np
from numba import cuda


@cuda.jit
def scan(a):
    rows = cuda.shared.array((2, 64), np.int32)
    t = cuda.threadIdx.x
    old = 0
    rows[old, t] = a[t]
    offset = 1
    while offset < 64:
        cuda.syncthreads()
        new = old
        rows[new, t] = rows[old, t] + (rows[old, t - offset] if t >= offset else 0)
        old = new
        offset *= 2
    a[t] = rows[old, t]


a = np.arange(64, dtype=np.int32)
scan[1, 64](a)
