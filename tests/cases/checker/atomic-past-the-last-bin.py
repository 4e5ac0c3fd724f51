"""One value falls in a bin that does not exist."""

import numpy as np
from numba import cuda


@cuda.jit
def histogram(a, bins):
    cuda.atomic.add(bins, int(a[cuda.grid(1)] * bins.size), 1)


histogram[2, 32](np.linspace(0, 1, 64), np.zeros(10, dtype=np.int32))
