"""A launch needs both the blocks and the threads."""
import numpy as np
from numba import cuda


@cuda.jit
def double(a):
    i = cuda.grid(1)
    if i < a.size:
        a[i] *= 2


a = np.ones(64, np.int32)
double[64](a)
