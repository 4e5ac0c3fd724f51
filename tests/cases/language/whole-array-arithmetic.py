"""A kernel adds elements, not arrays."""
import numpy as np
from numba import cuda


@cuda.jit
def add(a, b, out):
    out[:] = a + b


add[1, 1](np.ones(4), np.ones(4), np.ones(4))
