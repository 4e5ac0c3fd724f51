"""A column is past the end of its row, though every flat index would fit."""

import numpy as np
from numba import cuda


@cuda.jit
def fill(a):
    x, y = cuda.grid(2)
    if x < 3 and y < 4:
        a[x, y + 1] = 1


fill[(1, 1), (4, 4)](np.zeros((4, 4), dtype=np.int32))
