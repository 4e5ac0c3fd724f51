"""`typeof` tells a USM array from a NumPy one, and knows its kind."""
import dpctl.tensor as dpt
import numba
import numpy as np
from numba.misc.special import typeof
from numba_dppy.driver import USMNdArrayType

for kind in ("shared", "device", "host"):
    described = typeof(dpt.usm_ndarray((3, 2), dtype=np.int32, buffer=kind))
    print(isinstance(described, USMNdArrayType), described.usm_type, described.ndim, described.dtype)

table = np.zeros((3, 2))
print(isinstance(typeof(table), USMNdArrayType))
print(typeof(table), "|", typeof(table.T), "|", typeof(table[:, 0]))
print(typeof(1), typeof(np.float32(1)), typeof(True), typeof(1j), typeof((1, 2)))
print(typeof(table) == numba.float64[:, ::1], numba.from_dtype(table.dtype) is numba.f8)
