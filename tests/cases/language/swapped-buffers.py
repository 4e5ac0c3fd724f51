"""A scan swaps two shared arrays, and a smoother swaps two arguments."""
import numpy as np
from numba import cuda, int32


@cuda.jit
def scan(data):
    source = cuda.shared.array(16, int32)
    target = cuda.shared.array(16, int32)
    t = cuda.threadIdx.x
    source[t] = data[t]
    offset = 1
    while offset < 16:
        cuda.syncthreads()
        target[t] = source[t] + (source[t - offset] if t >= offset else 0)
        source, target = target, source
        offset *= 2
    data[t] = source[t]


@cuda.jit
def smooth(old, new, steps):
    t = cuda.threadIdx.x
    for _ in range(steps):
        new[t] = 0.5 * (old[t - 1] + old[(t + 1) % old.size])
        cuda.syncthreads()
        old, new = new, old
    chosen = old if t % 2 else new
    cuda.syncthreads()
    chosen[t] += 1


data = np.arange(16, dtype=np.int32) ** 2
scan[1, 16](data)
first = np.arange(8, dtype=np.float32) ** 2
second = np.zeros(8, dtype=np.float32)
smooth[1, 8](first, second, 3)
