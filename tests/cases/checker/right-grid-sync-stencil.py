"""Groups take turns on two arrays, with a grid-wide barrier between."""

import numpy as np
from numba import cuda


@cuda.jit
def rotate(a, b, turns):
    grid = cuda.cg.this_grid()
    i = cuda.grid(1)
    for _ in range(turns):
        b[i] = a[(i + 40) % a.size]
        grid.sync()
        a[i] = b[i] + 1
        grid.sync()


a = np.arange(256, dtype=np.int32)
rotate[8, 32](a, np.zeros_like(a), 3)
assert (a == (np.arange(256) + 120) % 256 + 3).all()
print("right")
