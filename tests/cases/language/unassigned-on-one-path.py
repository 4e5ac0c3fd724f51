"""Only the threads inside the guard assign the variable that all of them store."""
import numpy as np
from numba import cuda


@cuda.jit
def stage(values, out):
    i = cuda.grid(1)
    if i < values.size:
        mine = values[i]
    out[i] = mine


stage[1, 8](np.ones(6, dtype=np.float32), np.zeros(8, dtype=np.float32))
