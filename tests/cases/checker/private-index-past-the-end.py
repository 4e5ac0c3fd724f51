"""A loop runs one past the end of a work-item's own array."""

import numpy as np
from numba import cuda


@cuda.jit
def fill(out):
    own = cuda.local.array(4, np.int32)
    for k in range(5):
        own[k] = k
    out[cuda.grid(1)] = own[3]


fill[1, 32](np.zeros(32, dtype=np.int32))
