"""Queues that share a context share a compiled kernel; other types or another context do not."""
import dpctl
import numba_dppy as dppy
import numpy as np


def halve(values):
    values[dppy.get_global_id(0)] /= 2


singles, doubles = np.ones(4, np.float32), np.ones(4)
device = dpctl.SyclDevice()
dpctl.set_global_queue(device.filter_string)
kernel = dppy.kernel(halve)


def compiled(array, queue):
    return kernel[4, dppy.DEFAULT_LOCAL_SIZE].specialize(kernel._get_argtypes(array), queue)


first = compiled(singles, dpctl.get_current_queue())
print(all(compiled(singles, dpctl.get_current_queue()) == first for _ in range(3)))
for _ in range(2):
    with dppy.offload_to_sycl_device(device) as fresh_queue:
        print(compiled(singles, fresh_queue) == first)
print(compiled(doubles, dpctl.get_current_queue()) == first)
print(compiled(singles, dpctl.SyclQueue(dpctl.SyclContext(device), device)) == first)
