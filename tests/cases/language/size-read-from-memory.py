"""A shared array cannot be sized by an element."""
import numpy as np
from numba import cuda, int32


@cuda.jit
def stage(sizes):
    tile = cuda.shared.array(sizes[0], int32)
    tile[0] = 1


stage[1, 1](np.ones(1, dtype=np.int32))
