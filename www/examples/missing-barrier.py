"""Threads read what their neighbours may not have written yet."""

import numpy as np
from numba import cuda, int32

SIZE = 64


@cuda.jit
def reverse(values):
    tile = cuda.shared.array(SIZE, dtype=int32)
    thread = cuda.threadIdx.x
    tile[thread] = values[thread]
    values[thread] = tile[SIZE - 1 - thread]


values = np.arange(SIZE, dtype=np.int32)
reverse[1, SIZE](values)
print(values)
