"""Warps sum by shuffles, and the first warp sums their sums."""

import numpy as np
from numba import cuda


@cuda.jit(device=True)
def warp_sum(value):
    offset = 16
    while offset > 0:
        value += cuda.shfl_down_sync(0xFFFFFFFF, value, offset)
        offset //= 2
    return value


@cuda.jit
def total(a, out):
    sums = cuda.shared.array(32, np.float32)
    warp = cuda.threadIdx.x // cuda.warpsize
    value = warp_sum(a[cuda.grid(1)])
    if cuda.laneid == 0:
        sums[warp] = value
    cuda.syncthreads()
    if warp == 0:
        value = warp_sum(sums[cuda.laneid] if cuda.laneid < cuda.blockDim.x // 32 else np.float32(0))
        if cuda.laneid == 0:
            cuda.atomic.add(out, 0, value)


a = np.arange(512, dtype=np.float32)
out = np.zeros(1, dtype=np.float32)
total[4, 128](a, out)
assert out[0] == 511 * 256
print("right")
