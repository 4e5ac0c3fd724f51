"""`usm_ndarray`s of every kind are filled and read through their bytes, and a kernel may print from them."""
import dpctl
import dpctl.tensor as dpt
import numba_dppy as dppy
import numpy as np


@dppy.kernel
def square(values):
    i = dppy.get_global_id(0)
    values[i] *= values[i]
    if i == 130:
        print("last", values[i])


for kind in ("shared", "device", "host"):
    host = np.arange(131, dtype=np.int32)
    with dppy.offload_to_sycl_device(dpctl.SyclDevice()) as queue:
        usm = dpt.usm_ndarray(host.shape, dtype=host.dtype, buffer=kind, buffer_ctor_kwargs={"queue": queue})
        usm.usm_data.copy_from_host(host.view("|u1"))
        square[131, dppy.DEFAULT_LOCAL_SIZE](usm)
        usm.usm_data.copy_to_host(host.view("|u1"))
    print(usm.usm_type, usm.sycl_queue == queue, host[:4])
