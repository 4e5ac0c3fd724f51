"""Each function that a factory makes keeps its own captured values, and `njit` leaves the original alone."""
import dpctl
import numba_dppy
import numpy as np
from numba import njit, prange


def scaler(operation):
    def scale(values):
        for i in prange(len(values)):
            values[i] = operation(values[i])

    return njit(parallel=True)(scale)


def add_one(values):
    return values + 1


doubled, negated = scaler(njit(lambda x: 2 * x)), scaler(njit(lambda x: -x))
compiled = njit(add_one)
values = np.arange(4)
with dpctl.device_context(dpctl.select_default_device()):
    with numba_dppy.assert_auto_offloading():
        doubled(values)
    with numba_dppy.assert_auto_offloading():
        values = compiled(values)
    with numba_dppy.assert_auto_offloading(parfor_offloaded=0):
        values = add_one(values)
print(values)
