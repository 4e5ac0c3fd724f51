"""A device function runs off its end for zero, and its result is stored."""
import numpy as np
from numba import cuda


@cuda.jit(device=True)
def sign(x):
    if x > 0:
        return 1
    if x < 0:
        return -1


@cuda.jit
def signs(values):
    i = cuda.grid(1)
    values[i] = sign(values[i])


signs[1, 3](np.array([4, 0, -4], dtype=np.int32))
