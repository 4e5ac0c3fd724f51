"""Declared access types change no result, and a scalar may stand beside arrays."""
import dpctl
import numba_dppy as dppy
import numpy as np


def stretch(source, target, factor):
    i = dppy.get_global_id(0)
    target[i] = source[i] * factor


plain = dppy.kernel(stretch)
declared = dppy.kernel(access_types={"read_only": ["source"], "write_only": ["target"], "read_write": []})(stretch)
for kernel in (plain, declared):
    for dtype in (np.int32, np.int64, np.float32, np.float64):
        source = np.arange(16, dtype=dtype)
        target = np.empty_like(source)
        with dppy.offload_to_sycl_device(dpctl.SyclDevice()):
            kernel[16, 4](source, target, source[3])
        print(int(target.sum()), end=" ")
