"""The greatest float32 as a constant, as a search for a minimum starts."""

import numpy as np
from numba import cuda

GREATEST = np.finfo(np.float32).max


@cuda.jit
def clamp(values):
    i = cuda.grid(1)
    values[i] = max(min(values[i], GREATEST), -GREATEST)


values = np.array([-np.inf, 1.5, np.inf], np.float32)
clamp[1, 3](values)
