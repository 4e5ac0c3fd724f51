"""A moving average whose tile is sized at launch, with weights in constant memory."""
import numpy as np
from numba import cuda, types

WEIGHTS = np.array([0.25, 0.5, 0.25], dtype=np.float32)


@cuda.jit(types.void(types.float32[::1], types.float32[::1]), fastmath=True, max_registers=32)
def smooth(signal, out):
    weights = cuda.const.array_like(WEIGHTS)
    tile = cuda.shared.array(0, dtype=types.float32)
    i, t = cuda.grid(1), cuda.threadIdx.x
    tile[t + 1] = signal[i]
    if t == 0:
        tile[0] = signal[max(i - 1, 0)]
    if t == cuda.blockDim.x - 1:
        tile[t + 2] = signal[min(i + 1, signal.size - 1)]
    cuda.syncthreads()
    total = 0.0
    for k, weight in enumerate(weights):
        total += weight * tile[t + k]
    out[i] = total


signal = np.random.rand(192).astype("float32")
out = np.zeros_like(signal)
padded = np.concatenate([signal[:1], signal, signal[-1:]])
expected = 0.25 * padded[:-2] + 0.5 * padded[1:-1] + 0.25 * padded[2:]
for threads in (32, 64):
    smooth[signal.size // threads, threads, 0, (threads + 2) * signal.itemsize](signal, out)
    print(threads, "threads: largest error", np.abs(out - expected).max())
    np.testing.assert_allclose(out, expected, rtol=1e-5)
