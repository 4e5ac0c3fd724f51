"""The first and the last work-item also load a halo cell."""

import numpy as np
from numba import cuda


@cuda.jit
def blur(a, out):
    tile = cuda.shared.array(34, np.int32)
    t, i = cuda.threadIdx.x, cuda.grid(1)
    tile[t + 1] = a[i]
    if t == 0:
        tile[0] = a[max(i - 1, 0)]
    if t == 31:
        tile[33] = a[min(i + 1, a.size - 1)]
    cuda.syncthreads()
    out[i] = tile[t] + tile[t + 1] + tile[t + 2]


out = np.zeros(64, dtype=np.int32)
blur[2, 32](np.ones(64, dtype=np.int32), out)
assert (out == 3).all()
print("right")
