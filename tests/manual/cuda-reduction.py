"""Sum an array three ways: atomics, a tree in shared memory, and cuda.reduce."""
from time import perf_counter

import numba
import numpy as np
from numba import cuda

THREADS = 64


@cuda.jit
def sum_by_atomics(values, total):
    i = cuda.grid(1)
    if i < values.size:
        cuda.atomic.add(total, 0, values[i])


@cuda.jit
def sum_by_tree(values, partial):
    mine = numba.float32(0.0)
    for i in range(cuda.grid(1), values.size, cuda.blockDim.x * cuda.gridDim.x):
        mine += values[i]
    block = cuda.shared.array((THREADS,), numba.float32)
    tid = cuda.threadIdx.x
    block[tid] = mine
    cuda.syncthreads()
    half = cuda.blockDim.x // 2
    while half > 0:
        if tid < half:
            block[tid] += block[tid + half]
        cuda.syncthreads()
        half //= 2
    if tid == 0:
        partial[cuda.blockIdx.x] = block[0]


@cuda.reduce
def sum_by_reduce(a, b):
    return a + b


values = np.arange(2000, dtype=np.float32)
values /= values.sum()
d_values = cuda.to_device(values)

tic = perf_counter()
total = np.zeros(1, np.float32)
sum_by_atomics[32, THREADS](d_values, total)
d_partial = cuda.device_array((4,), dtype=values.dtype)
sum_by_tree[4, THREADS](d_values, d_partial)
sums = {"atomics": total[0], "tree": d_partial.copy_to_host().sum(), "reduce": sum_by_reduce(d_values)}
toc = perf_counter()

for way, value in sums.items():
    print(f"{way:>8}: {value:.5f}")
    assert np.isclose(value, 1, rtol=1e-4)
print(f"in {(toc - tic) * 1e3:.0f} ms")
