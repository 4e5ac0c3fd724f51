"""A kernel calls whichever `math` function it captured."""
import math

import numba_dppy as dppy
import numpy as np


def agrees(name):
    function = getattr(math, name)

    @dppy.kernel
    def apply(x, out):
        i = dppy.get_global_id(0)
        out[i] = function(x[i])

    x = np.linspace(0.1, 1.4, 9, dtype=np.float32)
    out = np.empty_like(x)
    apply[x.size, dppy.DEFAULT_LOCAL_SIZE](x, out)
    return np.allclose(out, getattr(np, name)(x), rtol=1e-5, atol=0)


print([name for name in ("fabs", "exp", "log", "sqrt", "sin", "cos", "tan") if agrees(name)])
