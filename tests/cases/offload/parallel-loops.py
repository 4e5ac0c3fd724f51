"""`prange` loops run as kernels, with their reductions; one that cannot be parallel runs on the host."""
import math

import dpctl
import numba_dppy as dppy
import numpy as np
from numba import njit, prange


@njit(parallel=True)
def summarise(rows, scale):
    norms = np.zeros(len(rows), dtype=np.float32)
    total, count, largest = 100.0, 0, -1.0
    for i in prange(1, rows.shape[0], 2):
        squares = 0.0
        for j in range(rows.shape[1]):
            squares += rows[i, j] ** 2
        if squares < 1:
            continue
        norms[i] = math.sqrt(squares) * scale
        total -= squares
        count += 1
        largest = max(largest, squares)
    return norms, total, count, largest


@njit(parallel=True)
def last_negative(values):
    found = -1
    for i in prange(values.size):
        if values[i] < 0:
            found = i
    return found


def main():
    rows = np.sin(np.arange(60, dtype=np.float32)).reshape(20, 3)
    with dpctl.device_context(dpctl.select_default_device()), dppy.assert_auto_offloading(1, 1):
        results = summarise(rows, 2.0)
        assert last_negative(rows[:4, 0]) == 2
    for found, wanted in zip(results, summarise(rows, 2.0)):
        np.testing.assert_allclose(found, wanted, rtol=1e-5)


main()
