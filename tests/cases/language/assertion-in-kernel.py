"""A failed `assert` ends the launch."""
import numpy as np
from numba import cuda


@cuda.jit(debug=True, opt=False)
def check(values):
    i = cuda.grid(1)
    assert values[i] >= 0, "values must not be negative"


check[1, 3](np.array([4, 0, -4], dtype=np.int32))
