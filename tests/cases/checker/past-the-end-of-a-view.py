"""An index leaves a view, though not its allocation."""

import numpy as np
from numba import cuda


@cuda.jit
def fill(a):
    a[cuda.grid(1)] = 1


a = cuda.to_device(np.zeros(64, dtype=np.int32))
fill[1, 32](a[:31])
