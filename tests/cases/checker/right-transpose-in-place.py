"""Only the work-items above the diagonal swap."""

import numpy as np
from numba import cuda


@cuda.jit
def transpose(a):
    x, y = cuda.grid(2)
    if x > y:
        a[y, x], a[x, y] = a[x, y], a[y, x]


a = np.arange(256, dtype=np.int32).reshape(16, 16)
transpose[(2, 2), (8, 8)](a)
assert (a == np.arange(256).reshape(16, 16).T).all()
print("right")
