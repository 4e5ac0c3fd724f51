"""An expression with broadcasting, scalars and temporaries becomes one kernel."""
import dpctl
import numba_dppy as dppy
import numpy as np
from numba import njit


@njit
def price(spot, strike, years):
    ratio = np.log(spot / strike)
    spread = 0.3 * np.sqrt(years)
    return np.where(ratio > 0, ratio, 0) / spread + spread**2 - abs(-ratio)


def main():
    spot = np.linspace(5, 30, 12, dtype=np.float32).reshape(3, 4)
    strike = np.array([10, 20, 15, 25], dtype=np.float32)
    years = np.array([[0.5], [1], [2]], dtype=np.float32)
    with dpctl.device_context(dpctl.select_default_device()), dppy.assert_auto_offloading():
        found = price(spot, strike, years)
    assert type(found) is np.ndarray and found.dtype == np.float32
    np.testing.assert_allclose(found, price(spot, strike, years), rtol=1e-5, atol=1e-6)


main()
