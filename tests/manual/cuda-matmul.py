"""A naive and a shared-memory matrix product, timed against each other."""
import math
from timeit import default_timer as timer

import numpy as np
from numba import cuda, float32

SIDE = 8


@cuda.jit
def plain_product(A, B, C):
    i, j = cuda.grid(2)
    if i < C.shape[0] and j < C.shape[1]:
        total = 0.
        for k in range(A.shape[1]):
            total += A[i, k] * B[k, j]
        C[i, j] = total


@cuda.jit
def tiled_product(A, B, C):
    left = cuda.shared.array(shape=(SIDE, SIDE), dtype=float32)
    right = cuda.shared.array(shape=(SIDE, SIDE), dtype=float32)
    x, y = cuda.grid(2)
    tx = cuda.threadIdx.x
    ty = cuda.threadIdx.y
    total = float32(0.)
    for tile in range(cuda.gridDim.x):
        left[ty, tx] = 0
        right[ty, tx] = 0
        if y < A.shape[0] and (tx + tile * SIDE) < A.shape[1]:
            left[ty, tx] = A[y, tx + tile * SIDE]
        if x < B.shape[1] and (ty + tile * SIDE) < B.shape[0]:
            right[ty, tx] = B[ty + tile * SIDE, x]
        cuda.syncthreads()
        for j in range(SIDE):
            total += left[ty, j] * right[j, tx]
        cuda.syncthreads()
    if y < C.shape[0] and x < C.shape[1]:
        C[y, x] = total


x_h = np.arange(400).reshape([20, 20])
y_h = np.ones([20, 20])
x_d, y_d = cuda.to_device(x_h), cuda.to_device(y_h)
grid = (math.ceil(20 / SIDE),) * 2

for kernel in (plain_product, tiled_product):
    z_d = cuda.to_device(np.zeros([20, 20]))
    start = timer()
    kernel[grid, (SIDE, SIDE)](x_d, y_d, z_d)
    cuda.synchronize()
    print("%-14s %8.3f ms" % (kernel.__name__, 1e3 * (timer() - start)))
    assert np.allclose(z_d.copy_to_host(), x_h @ y_h)
