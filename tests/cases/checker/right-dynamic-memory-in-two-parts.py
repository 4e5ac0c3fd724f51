"""Two arrays take different slices of dynamic shared memory."""

import numpy as np
from numba import cuda


@cuda.jit
def mix(a):
    first = cuda.shared.array(0, np.int32)[:32]
    second = cuda.shared.array(0, np.int32)[32:]
    t = cuda.threadIdx.x
    first[t] = a[t]
    second[31 - t] = 2 * a[t]
    cuda.syncthreads()
    a[t] = first[t] + second[t]


a = np.arange(32, dtype=np.int32)
mix[1, 32, 0, 256](a)
assert (a == 62 - np.arange(32)).all()
print("right")
