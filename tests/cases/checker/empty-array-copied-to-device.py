"""Copying `np.empty` to the device does not make it hold anything."""

import numpy as np
from numba import cuda


@cuda.jit
def accumulate(totals):
    totals[cuda.grid(1)] += 1


accumulate[1, 8](cuda.to_device(np.empty(8, np.float32)))
