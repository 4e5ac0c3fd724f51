"""The parts that two streams update share one element."""

import numpy as np
from numba import cuda


@cuda.jit
def increment(a):
    a[cuda.grid(1)] += 1


first, second = cuda.stream(), cuda.stream()
a = cuda.to_device(np.zeros(64, dtype=np.int32))
increment[1, 32, first](a[:32])
increment[1, 32, second](a[31:])
cuda.synchronize()
