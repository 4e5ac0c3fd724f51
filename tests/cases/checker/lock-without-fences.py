"""A lock with no fences orders nothing."""

import numpy as np
from numba import cuda


@cuda.jit
def count(total, mutex):
    while cuda.atomic.compare_and_swap(mutex, 0, 1) != 0:
        pass
    total[0] += 1
    cuda.atomic.exch(mutex, 0, 0)


total = np.zeros(1, dtype=np.int32)
count[3, 40](total, np.zeros(1, dtype=np.int32))
