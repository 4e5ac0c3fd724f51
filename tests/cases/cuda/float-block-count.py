"""A block count from true division is a float, and is refused."""
import numpy as np
from numba import cuda


@cuda.jit
def double(a):
    i = cuda.grid(1)
    if i < a.size:
        a[i] *= 2


a = np.ones(64, np.int32)
double[a.size / 32, 32](a)
