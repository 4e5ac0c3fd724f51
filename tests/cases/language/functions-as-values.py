"""Inner functions, defaults, keywords and functions that are passed to other functions."""
import math

import numpy as np
from numba import cuda


def newton(f, slope, x, rounds=6):
    for _ in range(rounds):
        x -= f(x) / slope(x)
    return x


def scaled(x, by=None):
    if by is None:
        return x
    return x * by


@cuda.jit
def roots(targets, out):
    i = cuda.grid(1)
    target = targets[i]

    def residual(x):
        return x * x - target

    out[i, 0] = newton(residual, lambda x: 2 * x, target)
    out[i, 1] = newton(math.sin, math.cos, x=3.0, rounds=i)
    out[i, 2] = scaled(target) + scaled(target, by=10)
    if (half := i // 2) and 0 < half < 2 != i:
        out[i, 3] = half or 9


targets = np.array([1.0, 2.0, 9.0, 10.0])
out = np.zeros((4, 4))
roots[1, 4](targets, out)
