"""A device function cannot be launched."""
import numpy as np
from numba import cuda


@cuda.jit(device=True)
def clear(a):
    a[0] = 0


clear[1, 1](np.ones(1))
