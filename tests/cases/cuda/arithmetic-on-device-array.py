"""A device array does no arithmetic on the host."""
import numpy as np
from numba import cuda


@cuda.jit
def double(a):
    i = cuda.grid(1)
    if i < a.size:
        a[i] *= 2


a = np.ones(64, np.int32)
print(cuda.to_device(a) + 1)
