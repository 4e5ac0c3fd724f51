"""Barriers that a whole group reaches, although ndlab's own rewriting could hide that from WGSL's analysis."""
import math

import numpy as np
from numba import cuda


@cuda.jit
def float64_time_loop(a, dt, end):
    t = cuda.threadIdx.x
    x = a[t]
    now = 0.0
    while now < end:
        cuda.syncthreads()
        x = x + dt
        now = now + dt
    a[t] = math.sin(x) + math.exp(-x) + math.log(1 + x)


@cuda.jit
def bound_packed_with_an_atomic(parts, turns, total):
    x = 0.0
    for part in parts:
        x += part[0]
    for _ in range(turns[0]):
        cuda.syncthreads()
    cuda.atomic.add(total, 0, x)


@cuda.jit
def return_in_a_long_chain(a, mode):
    t = cuda.threadIdx.x
    if mode > 0:
        if mode == 2:
            return
        a[t] = 1
    elif t == 0:
        a[t] = 2
    elif t == 1:
        a[t] = 3
    elif t == 2:
        a[t] = 5
    elif t == 3:
        a[t] = 7
    elif t == 4:
        a[t] = 11
    elif t == 5:
        a[t] = 13
    elif t == 6:
        a[t] = 17
    elif t == 7:
        a[t] = 19
    cuda.syncthreads()
    mirrored = a[7 - t]
    cuda.syncthreads()
    a[t] = mirrored


times = np.arange(3.0)
float64_time_loop[1, 3](times, 0.25, 1.0)
print(times.round(6))

total = np.zeros(1)
bound_packed_with_an_atomic[1, 4](tuple(np.ones(32, np.float32) for _ in range(8)), np.array([2], np.uint8), total)
print(total)

for mode in range(3):
    primes = np.zeros(8, np.int32)
    return_in_a_long_chain[1, 8](primes, mode)
    print(primes)
