"""Right kernels that NVIDIA's shader compiler gets wrong, unless it is kept from seeing their shape."""

import math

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
def widen(large, products):
    i = cuda.grid(1)
    products[0, i] = i << 31
    products[1, i] = i * 2147483648
    products[2, i] = i * -2147483648
    products[3, i] = (large[i] & 1) * 6
    products[4, i] = large[i] % 2 * i
    products[5, i] = 1 if large[i] << 24 > 0 else 0
    products[6, i] = np.int32((33 & large[i]) * 3 & 3)


@cuda.jit
def divide_by_itself(values, is_nan):
    i = cuda.grid(1)
    is_nan[0, i] = math.isnan(values[i] / values[i])
    is_nan[1, i] = math.isnan(np.float64(values[i]) / np.float64(max(values[i], values[i])))
    is_nan[2, i] = math.isnan(values[i] / (values[i] * -1.0))
    shifted = values[i] + np.float32(i)
    is_nan[3, i] = math.isnan(shifted - shifted)


turns = np.zeros((2, 16), np.int64)
products = np.zeros((7, 16), np.int64)
is_nan = np.zeros((4, 4), np.int32)
count_down[2, 8](turns)
widen[2, 8](np.arange(16) * (2**37 + 3), products)
divide_by_itself[1, 4](np.array([0, 2, np.inf, -0.0], np.float32), is_nan)
