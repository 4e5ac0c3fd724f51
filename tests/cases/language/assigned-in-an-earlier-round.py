"""A variable may be read above the line that assigns it, in a later round of a loop."""
import numpy as np
from numba import cuda


@cuda.jit
def gaps(rows, out):
    r = cuda.grid(1)
    for c in range(rows.shape[1]):
        if c == 0 or rows[r, c] > best[0]:  # noqa: F821
            best = rows[r, c], c
        if c > 0:
            out[r, c] = rows[r, c] - previous  # noqa: F821
        previous = rows[r, c]  # noqa: F841
    out[r, 0] = best[1] + c


rows = np.sin(np.arange(24, dtype=np.float32)).reshape(4, 6)
out = np.zeros_like(rows)
gaps[1, 4](rows, out)
