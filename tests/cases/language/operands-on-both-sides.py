"""Neither direction reads both neighbours before they are overwritten."""

import numpy as np
from numba import cuda


@cuda.jit
def smooth(a):
    np.add(a[:-2], a[2:], a[1:-1])


smooth[1, 1](np.ones(6, np.float32))
