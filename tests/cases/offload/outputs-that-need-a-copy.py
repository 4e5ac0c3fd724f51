"""An output that is also an input, or of another type; and a Python integer that does not fit."""

import numpy as np
from numba import guvectorize, vectorize


@guvectorize(["void(float64[:], float64[:])"], "(n)->(n)")
def reverse(a, out):
    for i in range(a.size):
        out[i] = a[a.size - 1 - i]


@guvectorize(["void(int32[:], int32[:])"], "(n)->(n)")
def halve(a, out):
    for i in range(a.size):
        out[i] = a[i] / 2


@vectorize(["uint8(uint8, uint8)"])
def add(a, b):
    return a + b


a, halves = np.arange(4.0), np.zeros(4)
reverse(a, a)
halve(np.arange(4, dtype=np.int32), halves)
print(a, halves, add(np.ones(2, np.uint8), 254))
try:
    add(np.ones(2, np.uint8), 300)
except OverflowError as error:
    print(error)
