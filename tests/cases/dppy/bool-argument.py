"""One compiled kernel sees each value of a bool argument."""
import numba_dppy as dppy
import numpy as np


@dppy.kernel
def choose(out, wanted):
    out[0] = 7 if wanted else -7


out = np.zeros(1, np.int64)
for wanted in (True, False, np.True_):
    choose[out.size, dppy.DEFAULT_LOCAL_SIZE](out, wanted)
    print(out[0])
