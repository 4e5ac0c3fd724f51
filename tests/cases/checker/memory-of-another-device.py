"""A kernel on the second device is given memory of the first."""

import numpy as np
from numba import cuda


@cuda.jit
def increment(a):
    a[cuda.grid(1)] += 1


with cuda.gpus[0]:
    a = cuda.to_device(np.zeros(64, dtype=np.int32))
with cuda.gpus[1]:
    increment[2, 32](a)
