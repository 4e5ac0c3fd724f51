"""Indices from an array are all different."""

import numpy as np
from numba import cuda


@cuda.jit
def scatter(places, out):
    i = cuda.grid(1)
    out[places[i]] = i


places = np.arange(1024, dtype=np.int32) * 7 % 1024
out = np.zeros(1024, dtype=np.int32)
scatter[8, 128](places, out)
assert (out[places] == np.arange(1024)).all()
print("right")
