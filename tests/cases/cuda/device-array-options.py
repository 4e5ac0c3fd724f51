"""The optional arguments of device arrays have their effect."""
import numpy as np
from numba import cuda

d, stream = cuda.to_device(np.arange(6, dtype=np.int32)), cuda.stream()
columns = d.reshape(2, 3, order="F")
print(columns.copy_to_host().tolist(), columns.flags["F_CONTIGUOUS"], columns.flags["C_CONTIGUOUS"])
print(columns.ravel(order="F").copy_to_host(), d.reshape(1, 6, 1).squeeze(axis=-1).shape, d.__array__(np.int8).dtype)
print(d.split(4, stream=stream)[1].stream is stream, d.ravel(stream=stream).stream is stream)
columns.transpose((0, 1))[0, 0] = 9
print(d[0], cuda.device_array(np.array([2, 3]), np.int32, strides=(4, 8)).strides)
fixed = np.zeros(6, np.int32)
fixed.flags.writeable = False
for mistake in [lambda: d.copy_to_host(fixed), lambda: d.squeeze(0)]:
    try:
        mistake()
    except ValueError as error:
        print(error)
