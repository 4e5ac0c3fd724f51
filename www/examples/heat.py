"""Spread heat over a plate. The data stays on the device between launches."""

import numpy as np
from numba import cuda


@cuda.jit
def diffuse(old, new):
    x, y = cuda.grid(2)
    if 0 < y < old.shape[0] - 1 and 0 < x < old.shape[1] - 1:
        around = old[y - 1, x] + old[y + 1, x] + old[y, x - 1] + old[y, x + 1]
        new[y, x] = old[y, x] + 0.2 * (around - 4 * old[y, x])


start = np.zeros((64, 96), dtype=np.float32)
start[20:44, 16:28] = 100
start[12:24, 56:80] = 70
start[40:52, 60:72] = 90

plate = cuda.to_device(start)
spare = cuda.to_device(start)
for _ in range(60):
    diffuse[(6, 4), (16, 16)](plate, spare)
    plate, spare = spare, plate

print("hottest point:", plate.copy_to_host().max())

# Try this: open Timeline. Then pass `start` straight to the kernel,
# and compare the bytes moved.
