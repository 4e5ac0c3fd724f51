"""NumPy ufuncs under njit really run on the device inside a context."""
import dpctl
import numba_dppy as dppy
import numpy as np
from numba import njit
from numba_dppy.tests._helper import assert_auto_offloading

x = np.linspace(0.2, 0.8, 9, dtype=np.float32)


def agrees(ufunc, *arrays):
    unary = njit(lambda a: ufunc(a))
    binary = njit(lambda a, b: ufunc(a, b))
    with dppy.offload_to_sycl_device(dpctl.SyclDevice()), assert_auto_offloading():
        got = (unary if len(arrays) == 1 else binary)(*arrays)
    return np.allclose(got, ufunc(*arrays), rtol=1e-5, atol=0)


print(agrees(np.arcsin, x), agrees(np.log2, x), agrees(np.sign, -x), agrees(np.arctan2, x, 1 - x))
