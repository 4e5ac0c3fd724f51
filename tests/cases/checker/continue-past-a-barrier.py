"""Each work-item skips one barrier, so all count the same number but meet in different turns."""

import numpy as np
from numba import cuda


@cuda.jit
def count(a):
    t = cuda.threadIdx.x
    for turn in range(4):
        if turn == t % 4:
            continue
        a[t] += 1
        cuda.syncthreads()


count[1, 64](np.zeros(64, dtype=np.int32))
