"""An eagerly compiled kernel rotates its group through local memory; any fence flag, or none, will do."""
import dpctl
import numba_dppy as dppy
import numpy as np

WIDTH = 6


def make(fence):
    @dppy.kernel("void(float32[::1])")
    def rotate(row):
        staged = dppy.local.array(shape=WIDTH, dtype=np.float32)
        me = dppy.get_local_id(0)
        staged[me] = row[dppy.get_global_id(0)]
        dppy.barrier(fence)
        row[dppy.get_global_id(0)] += staged[(me + 1) % WIDTH]

    return rotate


for fence in (dppy.CLK_LOCAL_MEM_FENCE, dppy.CLK_GLOBAL_MEM_FENCE):
    row = np.arange(12, dtype=np.float32)
    with dppy.offload_to_sycl_device(dpctl.SyclDevice().filter_string):
        make(fence)[12, WIDTH](row)
    print(row.astype(int).tolist())
