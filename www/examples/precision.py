"""One formula in two widths: where float64 costs, and what it gains."""

import math

import numpy as np
from numba import cuda, float64


@cuda.jit
def one_minus_cosine(x, narrow, wide):
    i = cuda.grid(1)
    if i < x.size:
        narrow[i] = (1 - math.cos(x[i])) / (x[i] * x[i])
        precise = float64(x[i])
        wide[i] = (1 - math.cos(precise)) / (precise * precise)


x = np.linspace(1e-4, 2e-3, 200).astype(np.float32)
narrow = np.zeros(x.size, dtype=np.float32)
wide = np.zeros(x.size, dtype=np.float64)

one_minus_cosine[2, 128](x, narrow, wide)
print("all should be near 0.5")
print("float32:", narrow[:4])
print("float64:", wide[:4])

# Try this: point at `precise` to see its type, and plot `narrow`.
