"""Neighbours write neighbouring complex numbers."""

import numpy as np
from numba import cuda


@cuda.jit
def fill(a):
    i = cuda.grid(1)
    a[i] = complex(i, 1)


a = np.zeros(32, dtype=np.complex64)
fill[1, 32](a)
assert (a == np.arange(32) + 1j).all()
print("right")
