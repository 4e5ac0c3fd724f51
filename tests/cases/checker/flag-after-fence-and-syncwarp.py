"""Each lane fences its own write, and one raises the flag for all after `syncwarp`."""
import numpy as np
from numba import cuda


@cuda.jit
def hand_over(data, flag, out):
    t = cuda.threadIdx.x
    if cuda.blockIdx.x == 0:
        data[t] = t
        cuda.threadfence()
        cuda.syncwarp()
        if t == 0:
            cuda.atomic.exch(flag, 0, 1)
    else:
        while cuda.atomic.add(flag, 0, 0) == 0:
            pass
        cuda.threadfence()
        out[t] = data[t]


out = np.zeros(32, np.int32)
hand_over[2, 32](np.zeros(32, np.int32), np.zeros(1, np.int32), out)
print(out.sum())
