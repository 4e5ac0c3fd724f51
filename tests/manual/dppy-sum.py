#! /usr/bin/env python
"""Element-wise sums in one and two dimensions, inside a device context."""
import dpctl
import numba_dppy as dppy
import numpy as np
import numpy.testing as testing


@dppy.kernel
def add_vectors(a, b, c):
    """One work-item for each element."""
    i = dppy.get_global_id(0)
    c[i] = a[i] + b[i]


@dppy.kernel(debug=True)
def add_tables(a, b, c):
    i = dppy.get_global_id(0)
    j = dppy.get_global_id(1)
    c[i, j] = a[i, j] + b[i, j]


def driver(kernel, shape):
    a = np.array(np.random.random(shape), dtype=np.float32)
    b = np.array(np.random.random(shape), dtype=np.float32)
    c = np.ones_like(a)
    print("before:", c)
    kernel[shape, dppy.DEFAULT_LOCAL_SIZE](a, b, c)
    print("after:", c)
    testing.assert_equal(c, a + b)


def main():
    device = dpctl.select_default_device()
    print("Using device ...")
    device.print_device_info()
    with dpctl.device_context(device):
        driver(add_vectors, 10)
        driver(add_tables, (3, 4))
    print("Done...")


if __name__ == "__main__":
    main()
