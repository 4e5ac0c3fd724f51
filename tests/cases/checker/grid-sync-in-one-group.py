"""Only the first group reaches a grid-wide barrier."""

import numpy as np
from numba import cuda


@cuda.jit
def fill(a):
    a[cuda.grid(1)] = 1
    if cuda.blockIdx.x == 0:
        cuda.cg.this_grid().sync()


fill[4, 32](np.zeros(128, dtype=np.int32))
