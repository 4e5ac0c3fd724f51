"""The first work-item keeps the lock."""

import numpy as np
from numba import cuda


@cuda.jit
def count(total, mutex):
    while cuda.atomic.compare_and_swap(mutex, 0, 1) != 0:
        pass
    cuda.threadfence()
    total[0] += 1
    cuda.threadfence()


total = np.zeros(1, dtype=np.int32)
count[3, 40](total, np.zeros(1, dtype=np.int32))
