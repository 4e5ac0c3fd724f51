"""One work-item clears a total that other groups add to."""

import numpy as np
from numba import cuda


@cuda.jit
def total(a, out):
    i = cuda.grid(1)
    if i == 0:
        out[0] = 0
    cuda.syncthreads()
    cuda.atomic.add(out, 0, a[i])


total[2, 32](np.ones(64, dtype=np.int32), np.ones(1, dtype=np.int32))
