"""Each bin has a lock of its own."""

import numpy as np
from numba import cuda


@cuda.jit
def count(bins, locks):
    i = cuda.grid(1)
    done = False
    while not done:
        if cuda.atomic.cas(locks, i % 4, 0, 1) == 0:
            cuda.threadfence()
            bins[i % 4] += i
            cuda.threadfence()
            cuda.atomic.exch(locks, i % 4, 0)
            done = True


bins = np.zeros(4, dtype=np.int32)
count[2, 32](bins, np.zeros(4, dtype=np.int32))
assert bins.tolist() == [sum(range(first, 64, 4)) for first in range(4)]
print("right")
