"""Constants whose digits, written out in full, are too many for Safari."""

import numpy as np
from numba import cuda


@cuda.jit
def scale(values):
    values[0] *= 1e30
    values[1] *= -2.5e19
    values[2] *= 1.25e-30


values = np.full(3, 2, np.float32)
scale[1, 1](values)
