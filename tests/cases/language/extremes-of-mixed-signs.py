"""`min` and `max` of uint64 with signed integers, which no one type holds."""

import numpy as np
from numba import cuda


@cuda.jit
def extremes(huge, signed, greatest, least):
    i = cuda.grid(1)
    greatest[i, 0] = max(huge[i], signed[i])
    greatest[i, 1] = max(-1, huge[i])
    greatest[i, 2] = max(signed[i], huge[i]) > 5
    least[i, 0] = min(huge[i], signed[i])
    least[i, 1] = min(huge[i], -1, 7)
    least[i, 2] = min(9, huge[i])


greatest = np.zeros((3, 3), np.uint64)
least = np.zeros((3, 3), np.int64)
extremes[1, 3](np.array([2**63 + 2048, 3, 0], np.uint64), np.array([4, -8, 6], np.int32), greatest, least)
