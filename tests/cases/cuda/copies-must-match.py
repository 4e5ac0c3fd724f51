"""A copy between arrays of another shape or dtype is refused, not converted."""
import numpy as np
from numba import cuda

on_device = cuda.device_array(4, np.float32)
for wrong in (np.zeros(5, np.float32), np.zeros(4, np.float64)):
    for copy in (on_device.copy_to_device, on_device.copy_to_host):
        try:
            copy(wrong)
        except (TypeError, ValueError) as error:
            print(type(error).__name__)
