"""A negative index counts back past the first element."""

import numpy as np
from numba import cuda


@cuda.jit
def shift(a, out):
    i = cuda.grid(1)
    out[i] = a[i - 33]


shift[1, 32](np.zeros(32, dtype=np.int32), np.zeros(32, dtype=np.int32))
