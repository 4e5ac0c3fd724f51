"""A new array is packed, so strides that leave gaps are refused."""
import numpy as np
from numba import cuda

cuda.device_array((2, 3), np.float32, strides=(32, 4))
