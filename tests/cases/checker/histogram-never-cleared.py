"""Atomics add to local memory that nothing has written."""

import numpy as np
from numba import cuda


@cuda.jit
def histogram(a, out):
    bins = cuda.shared.array(8, np.int32)
    t = cuda.threadIdx.x
    cuda.atomic.add(bins, a[cuda.grid(1)] % 8, 1)
    cuda.syncthreads()
    if t < 8:
        cuda.atomic.add(out, t, bins[t])


a = np.arange(128, dtype=np.int32) * 3
out = np.zeros(8, dtype=np.int32)
histogram[2, 64](a, out)
