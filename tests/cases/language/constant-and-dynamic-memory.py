"""A filter in constant memory, and dynamic shared memory that is cut in two."""
import numpy as np
from numba import cuda, float32

TAPS = np.array([0.25, 0.5, 0.25], dtype=np.float32)


@cuda.jit
def blur(signal, out):
    taps = cuda.const.array_like(TAPS)
    pool = cuda.shared.array(0, float32)
    width = cuda.blockDim.x
    raw, filtered = pool[:width], pool[width : 2 * width]
    t = cuda.threadIdx.x
    raw[t] = signal[cuda.grid(1)]
    cuda.syncthreads()
    filtered[t] = 0
    for k in range(len(taps)):
        filtered[t] += taps[k] * raw[(t + k - 1) % width]
    cuda.syncthreads()
    out[cuda.grid(1)] = filtered[width - 1 - t] * TAPS[1]


signal = np.arange(8, dtype=np.float32) ** 2
out = np.zeros(8, dtype=np.float32)
blur[1, 8, 0, 64](signal, out)
