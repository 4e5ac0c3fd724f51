"""Work-items compare with a maximum, and then store to it."""

import numpy as np
from numba import cuda


@cuda.jit
def maximum(a, out):
    i = cuda.grid(1)
    if a[i] > out[0]:
        out[0] = a[i]


maximum[2, 32](np.arange(64, dtype=np.float32), np.zeros(1, dtype=np.float32))
