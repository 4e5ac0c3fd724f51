"""A grid as large as its kernel says that it may be can sync as a whole."""

import numpy as np
from numba import cuda, int32, void


@cuda.jit(void(int32[::1], int32[::1]))
def turn(a, out):
    i = cuda.grid(1)
    a[i] = i
    cuda.cg.this_grid().sync()
    out[i] = a[a.size - 1 - i]


blocks = turn.overloads[(int32[::1], int32[::1])].max_cooperative_grid_blocks(1024)
arrays = [np.zeros(blocks * 1024, np.int32) for _ in range(2)]
turn[blocks, 1024](*arrays)
print(len(turn.overloads), arrays[1][0] == blocks * 1024 - 1)
