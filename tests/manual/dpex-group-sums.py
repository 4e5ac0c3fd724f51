"""A tree reduction in a LocalAccessor, finished with an AtomicRef."""
import dpctl
import dpnp
import numba_dpex as dpex
import numpy as np
from numba_dpex import kernel_api as kapi


@dpex.kernel
def group_sums(nd_item: kapi.NdItem, values, total, scratch):
    lid = nd_item.get_local_id(0)
    group = nd_item.get_group()
    scratch[lid] = values[nd_item.get_global_id(0)]
    stride = nd_item.get_local_range(0) // 2
    while stride > 0:
        kapi.group_barrier(group, kapi.MemoryScope.DEVICE)
        if lid < stride:
            scratch[lid] += scratch[lid + stride]
        stride >>= 1
    if lid == 0:
        kapi.AtomicRef(total, index=0).fetch_add(scratch[0])


queue = dpctl.SyclQueue(dpctl.select_default_device())
size = min(64, queue.sycl_device.max_work_group_size)
values = dpnp.arange(1024, dtype=np.int32, sycl_queue=queue)
total = dpnp.zeros(1, dtype=values.dtype, device=values.device)
space = kapi.NdRange(kapi.Range(values.size), kapi.Range(size))
print("global", space.global_range, "local", space.get_local_range())

dpex.call_kernel(group_sums, space, values, total, kapi.LocalAccessor(size, dtype=values.dtype))
print("Actual:  ", total[0])
print("Expected:", 1023 * 1024 // 2)
assert total[0] == 1023 * 1024 // 2
