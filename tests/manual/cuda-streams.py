"""Overlap copies and kernels over several streams, with pinned host memory."""
import numpy as np
from numba import cuda


@cuda.jit
def scale(values, factor):
    i = cuda.grid(1)
    if i < values.size:
        values[i] *= factor


CHUNK, STREAMS = 256, 4
data = cuda.pinned_array(CHUNK * STREAMS, dtype=np.float32)
data[:] = np.arange(data.size)
result = np.empty_like(data)
streams = [cuda.stream() for _ in range(STREAMS)]

with cuda.defer_cleanup(), cuda.pinned(result):
    for k, stream in enumerate(streams):
        part = slice(k * CHUNK, (k + 1) * CHUNK)
        on_device = cuda.to_device(data[part], stream=stream)
        scale[2, 128, stream](on_device, k + 1)
        on_device.copy_to_host(result[part], stream=stream)
    cuda.synchronize()

np.testing.assert_array_equal(result, data * np.repeat(np.arange(1, STREAMS + 1), CHUNK))

stream = cuda.stream()
with stream.auto_synchronize():
    on_device = cuda.to_device(result, stream=stream)
    scale[8, 128, stream](on_device, 0.5)
    halves = on_device.copy_to_host(stream=stream)
print("last:", halves[-1])
assert halves[-1] == result[-1] / 2
