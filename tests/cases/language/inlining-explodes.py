"""Each function calls the one before it twice, thirty deep."""
import math

import numpy as np
from numba import cuda


def twice(inner):
    def outer(x):
        return inner(inner(x))

    return outer


step = math.sin
for _ in range(30):
    step = twice(step)


@cuda.jit
def run(values):
    values[0] = step(values[0])


run[1, 1](np.ones(1, dtype=np.float32))
