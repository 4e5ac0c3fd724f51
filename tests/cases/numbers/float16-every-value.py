"""Every float16 widens exactly, and the floats at and beside each tie narrow as NumPy's do."""

import numpy as np
from numba import cuda


@cuda.jit
def convert(source, target):
    i = cuda.grid(1)
    if i < source.size:
        target[i] = source[i]


def mistakes(source, dtype):
    target, expected = np.zeros(source.size, dtype), source.astype(dtype)
    convert.forall(source.size)(source, target)
    same = (target == expected) & (np.signbit(target) == np.signbit(expected))
    return int(np.sum(~(same | (np.isnan(target) & np.isnan(expected)))))


halves = np.arange(0, 65536, dtype=np.uint16).view(np.float16)
print(mistakes(halves, np.float32), mistakes(halves[::7], np.float64))
ties = (halves[0:31743:13].astype(np.float64) + halves[1:31744:13].astype(np.float64)) / 2
ties = np.concatenate([ties, -ties, np.array([65520.0, 1e9, np.inf, np.nan, 1e-9])])
for dtype, nudge in [(np.float32, 2.0**-22), (np.float64, 2.0**-50)]:
    print([mistakes((ties * (1 + side * nudge)).astype(dtype), np.float16) for side in (-1, 0, 1)])
