"""NumPy's ufuncs on numbers, with an output array, and reductions of a row."""
import numpy as np
from numba import cuda


@cuda.jit
def apply(rows, out, waves):
    i = cuda.grid(1)
    x, y = rows[i, 0], rows[i, 1]
    out[i, 0] = np.maximum(x, y) + np.sign(x) + np.clip(y, -0.5, 0.5)
    out[i, 1] = np.arctan2(x, y) + np.deg2rad(x) + np.square(y) + np.logaddexp(x, y)
    out[i, 2] = np.floor(x * 3) + np.fmod(x * 5, y) + np.power(abs(x), y) + np.round(x, 1)
    out[i, 3] = rows[i].sum() + rows[i].max() + np.argmin(rows[i]) + rows[i].mean()
    out[i, 4] = np.dot(rows[i], rows[0]) + np.finfo(np.float32).eps * 1e6 + rows.dtype.type(2)
    np.sin(rows[i], waves[i])


rows = np.sin(np.arange(1, 13, dtype=np.float32) * 2).reshape(4, 3)
out = np.zeros((4, 5), dtype=np.float32)
waves = np.zeros_like(rows)
apply[1, 4](rows, out, waves)
