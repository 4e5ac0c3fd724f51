"""A signature that says `::1` refuses a view with gaps."""
import numpy as np
from numba import cuda


@cuda.jit("void(float32[::1])")
def clear(a):
    a[cuda.grid(1)] = 0


clear[1, 4](cuda.to_device(np.ones(8, np.float32))[::2])
