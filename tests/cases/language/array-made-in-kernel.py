"""NumPy cannot allocate inside a kernel."""
import numpy as np
from numba import cuda


@cuda.jit
def scratch(out):
    buffer = np.zeros(4)
    out[0] = buffer[0]


scratch[1, 1](np.ones(1))
