"""Right kernels that NVIDIA's shader compiler gets wrong, unless it is kept from seeing their shape."""

import numpy as np
from numba import cuda


@cuda.jit
def count_down(turns):
    i = cuda.grid(1)
    total = i
    for _ in range(0, -(i % 7), -1):
        total += i
    turns[0, i] = total
    total, k = i, 0
    while k > 0 - i % 7:
        total += i
        k -= 1
    turns[1, i] = total


@cuda.jit
def widen(products):
    i = cuda.grid(1)
    products[0, i] = i << 31
    products[1, i] = i * 2147483648
    products[2, i] = i * -2147483648


turns = np.zeros((2, 16), np.int64)
products = np.zeros((3, 16), np.int64)
count_down[2, 8](turns)
widen[2, 8](products)
