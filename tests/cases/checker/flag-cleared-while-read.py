"""A race on the flag that ends a loop also parts the group at its barrier. The race is the cause."""

import numpy as np
from numba import cuda


@cuda.jit
def drain(a):
    busy = cuda.shared.array(1, np.int32)
    t = cuda.threadIdx.x
    while True:
        if t == 0:
            busy[0] = 0
        cuda.syncthreads()
        if a[t] > 0:
            a[t] -= 1
            cuda.atomic.max(busy, 0, 1)
        cuda.syncthreads()
        if busy[0] == 0:
            break


drain[1, 64](np.arange(64) % 3)
