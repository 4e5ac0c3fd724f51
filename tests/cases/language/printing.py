"""A kernel prints numbers, tuples and formatted strings."""
import numpy as np
from numba import cuda


@cuda.jit
def report(values):
    if cuda.grid(1) == 1:
        print("shape", values.shape, "first", values[0], values[0] > 1, sep=" | ")
        print(f"{values[1]:8.3f} and {values.size:03d} of {cuda.blockDim.x}")
        print("%d%% is %.2e" % (50, values[2]))  # noqa: UP031


values = np.array([1.5, 2.25, 1234.5], dtype=np.float32)
report[1, 2](values)
