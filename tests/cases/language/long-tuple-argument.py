"""More scalar arguments than one struct of WGSL may hold."""

import numpy as np
from numba import cuda


@cuda.jit
def pick(out, weights, places):
    i = cuda.grid(1)
    out[i] = weights[places[i]]


out = np.zeros(4, np.int32)
pick[1, 4](out, tuple(np.int32(3 * k) for k in range(1030)), np.array([0, 1017, 1022, 1029], np.int32))
