"""Normal numbers are Numba's, and a seed such as `time.time()` loses its fraction."""
import numpy as np
from numba import cuda
from numba.cuda import random


@cuda.jit
def draw(states, doubles, singles):
    for i in range(3):
        doubles[i] = random.xoroshiro128p_normal_float64(states, 0)
    for i in range(3):
        singles[i] = random.xoroshiro128p_normal_float32(states, 0)


doubles, singles = np.zeros(3), np.zeros(3, np.float32)
draw[1, 1](random.create_xoroshiro128p_states(1, seed=1.75).bind(), doubles, singles)


@cuda.jit
def square_of_radius(states, out):
    random.xoroshiro128p_next(states, 0)
    out[0] = (out[0] / np.cos(2 * np.pi * np.float64(random.xoroshiro128p_uniform_float32(states, 0)))) ** 2


square = doubles.copy()
square_of_radius[1, 1](random.create_xoroshiro128p_states(1, seed=1), square)
# Numba draws float32 and takes its logarithm in float32, so the square of the radius is a float32 too.
assert abs(square[0] / np.float64(np.float32(square[0])) - 1) < 1e-12
