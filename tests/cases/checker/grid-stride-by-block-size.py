"""A loop strides by the block's size, so groups overlap."""

import numpy as np
from numba import cuda


@cuda.jit
def double(a):
    for i in range(cuda.grid(1), a.size, cuda.blockDim.x):
        a[i] *= 2


a = np.ones(1000, dtype=np.float32)
double[3, 64](a)
