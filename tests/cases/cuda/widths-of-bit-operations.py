"""`brev`, `clz`, `~` and `-` work at the widths that Numba gives them."""
import numpy as np
from numba import cuda


@cuda.jit
def widths(pixels, words, out):
    i, size = cuda.grid(1), cuda.blockDim.x
    out[0, i] = cuda.brev(i) >> 30
    out[1, i] = (31 - cuda.clz(size), 63 - cuda.clz(size * 2), cuda.brev(np.uint64(3)) >> 60, cuda.brev(pixels[0]))[i]
    out[2, i] = ~pixels[i] // 2
    out[3, i] = cuda.popc(~words[i])
    out[4, i] = -words[i] >> 28


out = np.zeros((5, 4), np.int64)
widths[1, 4](np.array([1, 0, 200, 255], np.uint8), np.array([0, 1, 7, 2**31], np.uint32), out)
