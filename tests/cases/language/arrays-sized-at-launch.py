"""Local and private arrays take their sizes from the launch, which may change."""
import numpy as np
from numba import cuda


@cuda.jit
def mirror(values, copies):
    tile = cuda.shared.array(cuda.blockDim.x, values.dtype)
    mine = cuda.local.array((copies, values.shape[0] // 2), values.dtype)
    t = cuda.threadIdx.x
    tile[t] = values[t]
    cuda.syncthreads()
    mine[:] = tile[-1 - t]
    values[t] = mine.sum() + mine.reshape(-1).size


def main():
    for size, copies in [(4, 1), (6, 1), (6, 3)]:
        values = np.arange(size, dtype=np.int32)
        mirror[1, size](values, copies)
        assert values.tolist() == [(n + 1) * copies * (size // 2) for n in reversed(range(size))]


main()
