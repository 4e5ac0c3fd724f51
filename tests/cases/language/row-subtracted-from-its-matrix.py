"""Row 0 becomes zero before the other rows have read it."""

import numpy as np
from numba import cuda


@cuda.jit
def centre(m):
    m -= m[0]


centre[1, 1](np.ones((3, 3), np.float32))
