"""The even and the odd elements of one array share no byte."""

import numpy as np
from numba import cuda


@cuda.jit
def copy(source, target):
    i = cuda.grid(1)
    target[i] = source[i]


a = cuda.to_device(np.arange(64, dtype=np.int16))
copy[1, 32](a[::2], a[1::2])
assert (a.copy_to_host() == np.arange(64) // 2 * 2).all()
print("right")
