"""A global that changes between launches is seen, unlike in Numba, also through a device function."""
import numba_dppy as dppy
import numpy as np

OFFSET = 1


@dppy.kernel
def fill(out):
    out[dppy.get_global_id(0)] = shifted(10)


@dppy.func
def shifted(x):
    return x + OFFSET


out = np.zeros(1, np.int32)
for OFFSET in (1, 2, 1):
    fill[1, 1](out)
    print(out[0])
