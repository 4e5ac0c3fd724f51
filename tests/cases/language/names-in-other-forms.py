"""Python compares names in their NFKC form, so the micro sign is a mu."""

import numpy as np
from numba import cuda

µ = 3


@cuda.jit
def scale(ﬁeld):
    field[0] = μ


out = np.zeros(1, np.int32)
scale[1, 1](out)
