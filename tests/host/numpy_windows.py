import numpy as np

from numpy.lib.stride_tricks import as_strided, sliding_window_view

a = np.arange(6)
print(sliding_window_view(a, 3).mean(-1), as_strided(a, (2, 2), (16, 8)), sliding_window_view(np.eye(3), (2, 2)).shape)
for mode in ("full", "same", "valid"):
    print(np.convolve(a, [1, 0, -2, 1], mode), np.correlate(a, [1, 2], mode), np.correlate([1, 2], a, mode))
print(np.hanning(5), np.hamming(4), np.blackman(3).round(6))
