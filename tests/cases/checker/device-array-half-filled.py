"""One launch fills half of a fresh device array, and the next reads it all."""

import numpy as np
from numba import cuda


@cuda.jit
def fill(a):
    a[cuda.grid(1)] = 1


@cuda.jit
def double(a):
    a[cuda.grid(1)] *= 2


a = cuda.device_array(64, dtype=np.float32)
fill[1, 32](a)
double[2, 32](a)
