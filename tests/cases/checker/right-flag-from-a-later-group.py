"""The first group waits for a flag that the last one raises."""

import numpy as np
from numba import cuda


@cuda.jit
def hand_over(data, flag, out):
    if cuda.threadIdx.x == 0 and cuda.blockIdx.x == cuda.gridDim.x - 1:
        data[0] = 42
        cuda.threadfence()
        cuda.atomic.exch(flag, 0, 1)
    if cuda.grid(1) == 0:
        while cuda.atomic.add(flag, 0, 0) == 0:
            pass
        cuda.threadfence()
        out[0] = data[0]


out = np.zeros(1, dtype=np.int32)
hand_over[20, 32](np.zeros(1, dtype=np.int32), np.zeros(1, dtype=np.int32), out)
assert out[0] == 42
print("right")
