"""Estimate pi with one random stream per thread."""
import numpy as np
from numba import cuda
from numba.cuda.random import create_xoroshiro128p_states, xoroshiro128p_uniform_float32


@cuda.jit
def throw_darts(states, throws, estimates):
    me = cuda.grid(1)
    hits = 0
    for _ in range(throws):
        x = xoroshiro128p_uniform_float32(states, me)
        y = xoroshiro128p_uniform_float32(states, me)
        if x**2 + y**2 <= 1.0:
            hits += 1
    estimates[me] = 4.0 * hits / throws


threads, blocks = 32, 4
states = create_xoroshiro128p_states(threads * blocks, seed=1)
estimates = np.zeros(threads * blocks, dtype=np.float32)
throw_darts[blocks, threads](states, 100, estimates)
print('pi:', estimates.mean())
assert len(states) == 128 and abs(estimates.mean() - np.pi) < 0.06
