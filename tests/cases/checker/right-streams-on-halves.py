"""Two streams update different halves of one array."""

import numpy as np
from numba import cuda


@cuda.jit
def increment(a):
    a[cuda.grid(1)] += 1


first, second = cuda.stream(), cuda.stream()
a = cuda.to_device(np.zeros(64, dtype=np.int32))
increment[1, 32, first](a[:32])
increment[1, 32, second](a[32:])
cuda.synchronize()
assert (a.copy_to_host() == 1).all()
print("right")
