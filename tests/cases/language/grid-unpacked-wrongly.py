"""A one-dimensional position is unpacked into two names."""
import numpy as np
from numba import cuda


@cuda.jit
def clear(image):
    x, y = cuda.grid(1)
    image[x, y] = 0


clear[1, 4](np.ones((4, 4), dtype=np.float32))
