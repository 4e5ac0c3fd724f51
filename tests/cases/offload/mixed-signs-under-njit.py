"""A signed result stays signed beside a sum of unsigned elements, as in a kernel."""
import numpy as np
from numba import njit


@njit
def laplacian(p):
    return [p[0] + p[1] - 2 * p[2]]


print(laplacian(np.array([3, 3, 255], np.uint8)))
