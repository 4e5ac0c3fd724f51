"""A grid-stride loop gives each element to one work-item."""

import numpy as np
from numba import cuda


@cuda.jit
def double(a):
    for i in range(cuda.grid(1), a.size, cuda.gridsize(1)):
        a[i] *= 2


a = np.ones(1000, dtype=np.float32)
double[3, 64](a)
assert (a == 2).all()
print("right")
