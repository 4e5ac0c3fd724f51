"""The last group to finish sums the others' results, which a fence has published."""

import numpy as np
from numba import cuda


@cuda.jit
def total(a, sums, finished, out):
    is_last = cuda.shared.array(1, np.int32)
    group = cuda.blockIdx.x
    if cuda.threadIdx.x == 0:
        own = 0
        for k in range(32):
            own += a[group * 32 + k]
        sums[group] = own
        cuda.threadfence()
        is_last[0] = cuda.atomic.add(finished, 0, 1) == cuda.gridDim.x - 1
    cuda.syncthreads()
    if is_last[0] and cuda.threadIdx.x < cuda.gridDim.x:
        cuda.atomic.add(out, 0, sums[cuda.threadIdx.x])


a = np.arange(256, dtype=np.int32)
out = np.zeros(1, dtype=np.int32)
total[8, 32](a, np.zeros(8, dtype=np.int32), np.zeros(1, dtype=np.int32), out)
assert out[0] == a.sum()
print("right")
