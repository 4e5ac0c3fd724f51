"""Two of a thousand indices, in different groups, are equal."""

import numpy as np
from numba import cuda


@cuda.jit
def scatter(places, out):
    i = cuda.grid(1)
    out[places[i]] = i


places = np.arange(1024, dtype=np.int32) * 7 % 1024
places[1000] = places[3]
out = np.zeros(1024, dtype=np.int32)
scatter[8, 128](places, out)
