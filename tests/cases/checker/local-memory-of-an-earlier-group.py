"""Only the first group writes what every group reads."""

import numpy as np
from numba import cuda


@cuda.jit
def scale(a):
    factor = cuda.shared.array(1, np.int32)
    if cuda.grid(1) == 0:
        factor[0] = 3
    cuda.syncthreads()
    a[cuda.grid(1)] *= factor[0]


scale[2, 32](np.ones(64, dtype=np.int32))
