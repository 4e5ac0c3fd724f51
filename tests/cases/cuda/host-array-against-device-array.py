"""A NumPy array converts a device array that it meets in an operator."""
import numpy as np
from numba import cuda

a = np.arange(4.0)
d = cuda.to_device(a)
print(np.all(a == d), d != a, a - d, np.asarray(d) + 1)
