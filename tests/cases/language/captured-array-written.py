"""An array from the code around the kernel is read-only."""
import numpy as np
from numba import cuda

totals = np.zeros(4, dtype=np.int32)


@cuda.jit
def count():
    totals[cuda.grid(1)] = 1


count[1, 4]()
