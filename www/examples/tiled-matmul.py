"""Multiply matrices a tile at a time, to use each loaded value often."""

import numpy as np
from numba import cuda, float32

TILE = 16


@cuda.jit
def matmul(a, b, c):
    tile_a = cuda.shared.array((TILE, TILE), dtype=float32)
    tile_b = cuda.shared.array((TILE, TILE), dtype=float32)
    column, row = cuda.grid(2)
    x, y = cuda.threadIdx.x, cuda.threadIdx.y
    rows, inner = a.shape
    columns = b.shape[1]

    total = float32(0)
    for start in range(0, inner, TILE):
        i, j = start + y, start + x
        tile_a[y, x] = a[row, j] if row < rows and j < inner else 0
        tile_b[y, x] = b[i, column] if i < inner and column < columns else 0
        cuda.syncthreads()  # The tiles are full.
        for k in range(TILE):
            total += tile_a[y, k] * tile_b[k, x]
        cuda.syncthreads()  # The tiles may be overwritten.

    if row < rows and column < columns:
        c[row, column] = total


random = np.random.default_rng(1)
a = random.random((60, 50)).astype(np.float32)
b = random.random((50, 90)).astype(np.float32)
c = cuda.device_array((60, 90), dtype=np.float32)

matmul[(6, 4), (TILE, TILE)](cuda.to_device(a), cuda.to_device(b), c)
print("agrees with NumPy:", np.allclose(c.copy_to_host(), a @ b, rtol=1e-4))
