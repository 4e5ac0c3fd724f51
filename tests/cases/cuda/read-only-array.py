"""A kernel may read a read-only array, and may not write one."""
import numpy as np
from numba import cuda


@cuda.jit
def add(source, target):
    target[cuda.grid(1)] += source[cuda.grid(1)]


ones = np.broadcast_to(np.int32(1), 4)
add[1, 4](ones, np.zeros(4, np.int32))
add[1, 4](np.zeros(4, np.int32), ones)
