"""A private array of all that WGSL promises a function, beside a loop's counter and the table of a float64 sine."""

import math

import numpy as np
from numba import cuda


@cuda.jit
def scatter(places, angles):
    marks = cuda.local.array(2048, np.int32)
    for k in range(places.size):
        marks[places[k]] = k + 1
    i = cuda.grid(1)
    angles[i] = math.sin(angles[i]) * marks[places[i]]


angles = np.array([1.0, 1e22, -2.5])
scatter[1, 3](np.array([2047, 0, 1000], np.int32), angles)
