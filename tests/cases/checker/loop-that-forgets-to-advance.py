"""A grid-stride loop never moves on."""

import numpy as np
from numba import cuda


@cuda.jit
def count(a):
    i = cuda.grid(1)
    while i < a.size:
        a[i] += 1


count[2, 32](np.zeros(64, dtype=np.int32))
