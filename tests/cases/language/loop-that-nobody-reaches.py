"""The loop is short for any work-item that reaches it. A group that has returned as a whole must not run it."""
import numpy as np
from numba import cuda


@cuda.jit
def count(turns, out):
    t = cuda.threadIdx.x
    n = turns[cuda.blockIdx.x]
    if t + 2 < n:
        return
    for _ in range(n):
        cuda.syncthreads()
        out[cuda.blockIdx.x, t] += 1


@cuda.jit
def count_to_float(end, out):
    t = cuda.threadIdx.x
    n = int(end)
    if t + 2 < n:
        return
    for _ in range(n):
        cuda.syncthreads()
        out[0, t] += 1


out = np.zeros((2, 4), np.int32)
count[2, 4](np.array([1 << 62, 2]), out)
count_to_float[1, 4](1e18, out)
print(out.ravel())
