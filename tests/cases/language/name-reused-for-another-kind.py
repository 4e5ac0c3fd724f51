"""A name may hold a float, then an integer that indexes, then an array."""
import math

import numpy as np
from numba import cuda


@cuda.jit
def sample(table, positions, out):
    i = cuda.grid(1)
    x = positions[i] * (table.shape[0] - 1)
    fraction = x - math.floor(x)
    x = int(x)
    low = table[x]
    x = table[x + 1 :]
    sign = 1.0 if i % 2 else -1.0
    out[i] = -sign * (low + fraction * (x[0] - low))


table = np.arange(9, dtype=np.float32) ** 2
positions = np.array([0.0, 0.3, 0.55, 0.99], dtype=np.float32)
out = np.zeros(4, dtype=np.float32)
sample[1, 4](table, positions, out)
