"""Mapped and managed arrays are NumPy arrays that kernels use in place."""
import numpy as np
from numba import cuda


@cuda.jit
def double(a):
    i = cuda.grid(1)
    if i < a.size:
        a[i] *= 2


for make in (cuda.mapped_array, cuda.managed_array, cuda.pinned_array):
    a = make(4, dtype=np.int32)
    a[:] = [1, 2, 3, 4]
    double[1, 4](a)
    cuda.synchronize()
    print(a.tolist())
