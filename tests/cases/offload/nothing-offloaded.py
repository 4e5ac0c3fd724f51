"""Outside a device context nothing is offloaded, and the check says so."""
import numba_dppy as dppy
import numpy as np
from numba import njit


@njit
def double(values):
    return 2 * values


with dppy.assert_auto_offloading():
    double(np.ones(4))
