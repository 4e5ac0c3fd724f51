"""Two work-items write one complex number."""

import numpy as np
from numba import cuda


@cuda.jit
def fill(a):
    i = cuda.grid(1)
    a[i // 2] = complex(i, 1)


a = np.zeros(32, dtype=np.complex64)
fill[1, 32](a)
