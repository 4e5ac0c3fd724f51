"""An array is copied onto its own reverse."""

import numpy as np
from numba import cuda


@cuda.jit
def copy(source, target):
    i = cuda.grid(1)
    target[i] = source[i]


a = cuda.to_device(np.arange(64, dtype=np.int16))
copy[1, 32](a[:32], a[31::-1])
