"""`/` makes the index a float."""
import numpy as np
from numba import cuda


@cuda.jit
def halve(values, out):
    i = cuda.grid(1)
    out[i] = values[i / 2]


halve[1, 4](np.ones(4, dtype=np.float32), np.zeros(4, dtype=np.float32))
