"""Sum an array in local memory, halving the work at each barrier."""

import dpnp
import numba_dpex as dpex
from numba_dpex import kernel_api as kapi

GROUP = 64


@dpex.kernel
def partial_sums(item: kapi.NdItem, values, sums, scratch):
    local = item.get_local_id(0)
    group = item.get_group()
    scratch[local] = values[item.get_global_id(0)]

    stride = GROUP // 2
    while stride > 0:
        kapi.group_barrier(group)
        if local < stride:
            scratch[local] += scratch[local + stride]
        stride //= 2

    if local == 0:
        sums[group.get_group_id(0)] = scratch[0]


values = dpnp.arange(1024, dtype=dpnp.int32)
sums = dpnp.zeros(values.size // GROUP, dtype=dpnp.int32)
scratch = kapi.LocalAccessor(GROUP, dtype=values.dtype)

items = dpex.NdRange((values.size,), (GROUP,))
dpex.call_kernel(partial_sums, items, values, sums, scratch)
print("total:", dpnp.asnumpy(sums).sum(), "expected:", 1023 * 1024 // 2)

# Try this: delete the barrier, and run again.
