"""A bare barrier works under a default local size, and under one that makes two groups."""
import numba_dppy as dppy
import numpy as np


@dppy.kernel("void(float32[::1])")
def negate(values):
    i = dppy.get_global_id(0)
    held = values[i]
    dppy.barrier()
    values[i] = 1 - held


values = np.arange(200, dtype=np.float32)
negate[200, dppy.DEFAULT_LOCAL_SIZE](values)
print(values[0], values[-1], values.sum())
negate[200, 100](values)
print(values[0], values[-1], values.sum())
