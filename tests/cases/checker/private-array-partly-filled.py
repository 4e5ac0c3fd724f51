"""A work-item reads one more element of its own array than it wrote."""

import numpy as np
from numba import cuda


@cuda.jit
def triangle(out):
    own = cuda.local.array(9, np.int32)
    i = cuda.grid(1)
    for k in range(i % 8):
        own[k] = k + 1
    for j in range(i % 8 + 1):
        out[i] += own[j]


out = np.zeros(64, dtype=np.int32)
triangle[2, 32](out)
