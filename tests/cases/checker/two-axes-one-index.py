"""A launch has two axes, but the kernel indexes by one."""

import numpy as np
from numba import cuda


@cuda.jit
def increment(a):
    a[cuda.grid(1)] += 1


increment[(2, 1), (16, 2)](np.zeros(32, dtype=np.int32))
