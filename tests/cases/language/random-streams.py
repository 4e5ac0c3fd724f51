"""Each thread draws from its own xoroshiro128p stream."""
import numpy as np
from numba import cuda
from numba.cuda.random import (
    create_xoroshiro128p_states,
    xoroshiro128p_normal_float32,
    xoroshiro128p_uniform_float32,
    xoroshiro128p_uniform_float64,
)


@cuda.jit
def draw(states, out):
    i = cuda.grid(1)
    out[i, 0] = xoroshiro128p_uniform_float32(states, i)
    out[i, 1] = xoroshiro128p_normal_float32(states, i)
    out[i, 2] = xoroshiro128p_uniform_float64(states, i)


def main():
    result = np.zeros((6, 3), dtype=np.float32)
    draw[2, 3](create_xoroshiro128p_states(6, seed=42), result)
    return result


out = main()
