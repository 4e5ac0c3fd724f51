"""A total is added to before it has a value."""
import numpy as np
from numba import cuda


@cuda.jit
def add_up(values, out):
    for value in values:
        total += value  # noqa: F821
    out[0] = total


add_up[1, 1](np.ones(6, dtype=np.float32), np.zeros(1, dtype=np.float32))
