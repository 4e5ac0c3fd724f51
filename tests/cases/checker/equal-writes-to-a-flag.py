"""Many work-items write one value to one cell, which is a warning."""

import numpy as np
from numba import cuda


@cuda.jit
def any_negative(a, found):
    if a[cuda.grid(1)] < 0:
        found[0] = 1


any_negative[2, 32](np.arange(64, dtype=np.int32) - 40, np.zeros(1, dtype=np.int32))
