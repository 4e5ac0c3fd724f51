"""There are more threads than elements. A GPU would say nothing."""

import numpy as np
from numba import cuda


@cuda.jit
def double(values):
    i = cuda.grid(1)
    values[i] *= 2


values = np.arange(100, dtype=np.float32)
double[4, 32](values)
print(values[-4:])
