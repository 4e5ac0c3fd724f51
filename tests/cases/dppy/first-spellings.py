"""The earliest numba-dppy: `static_alloc`, and `print` in a kernel under a filter string."""
import dpctl
import numba_dppy as dppy
import numpy as np
from numba import int32


@dppy.kernel
def mirror(values):
    tile = dppy.local.static_alloc(4, int32)
    i = dppy.get_global_id(0)
    tile[i] = values[i]
    dppy.barrier(dppy.CLK_LOCAL_MEM_FENCE)
    values[i] = tile[3 - i]
    if i == 0:
        print("first", values[0])


values = np.arange(4, dtype=np.int32)
with dpctl.device_context(dpctl.get_current_queue().sycl_device.filter_string):
    mirror[4, 4](values)
print(values)
