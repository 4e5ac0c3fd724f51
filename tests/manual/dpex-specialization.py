"""Kernels compiled ahead of their launch, for one signature and for several."""
import dpctl.tensor as dpt
import numba_dpex as dpex
import numpy as np
from numba_dpex import float32, int64, usm_ndarray

integers = usm_ndarray(1, "C", int64)
singles = usm_ndarray(ndim=1, dtype=float32, layout="C")


@dpex.kernel([(integers, integers), (singles, singles)])
def twice(a, out):
    i = dpex.get_global_id(0)
    out[i] = 2 * a[i]


for dtype in (dpt.int64, dpt.float32):
    out = dpt.zeros(64, dtype=dtype)
    twice[dpex.Range(64)](dpt.ones(64, dtype=dtype), out)
    assert np.array_equal(dpt.asnumpy(out), np.full(64, 2))

try:
    twice[dpex.Range(64)](dpt.ones(64, dtype=dpt.int32), dpt.zeros(64, dtype=dpt.int32))
except Exception as error:
    print("refused:", error)
else:
    raise AssertionError("int32 is in no signature")
