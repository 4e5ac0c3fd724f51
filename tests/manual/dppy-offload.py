"""Automatic offload of an array expression and of a prange loop."""
import dpctl
import numba
import numba_dppy
import numpy as np
from numba import njit, prange


@njit
def blend(a, b):
    return 0.25 * a + np.sqrt(b)


@numba.njit(parallel=True, fastmath=True)
def total_of_squares(a):
    total = 0.0
    for i in prange(a.shape[0]):
        total += a[i] * a[i]
    return total


def main():
    a = np.linspace(0, 1, 500, dtype=np.float32)
    b = np.full(500, 4, dtype=np.float32)
    try:
        device = dpctl.SyclDevice("opencl:gpu")
    except ValueError:
        device = dpctl.select_default_device()
    with numba_dppy.offload_to_sycl_device(device):
        mixed = blend(a, b)
        total = total_of_squares(a)
    print("mixed:", mixed[:3], hex(mixed.size))
    np.testing.assert_allclose(mixed, 0.25 * a + 2, rtol=1e-6)
    assert abs(total - (a * a).sum()) < 1e-2


if __name__ == "__main__":
    main()
