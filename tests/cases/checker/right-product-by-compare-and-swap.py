"""A home-made atomic starts from a plain read, which the swap then confirms."""

import numpy as np
from numba import cuda


@cuda.jit
def multiply(a, product):
    old = product[0]
    while True:
        seen = cuda.atomic.compare_and_swap(product, old, old * a[cuda.grid(1)])
        if seen == old:
            break
        old = seen


product = np.ones(1, dtype=np.int32)
multiply[2, 4](np.arange(1, 9, dtype=np.int32), product)
