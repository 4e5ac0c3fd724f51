"""With no groups, nothing orders one work-item after its neighbour."""

import dpnp
import numba_dpex as dpex
from numba_dpex import kernel_api as kapi


@dpex.kernel
def shift(item: kapi.Item, a):
    i = item.get_id(0)
    a[i] = a[i + 1]


dpex.call_kernel(shift, dpex.Range(99), dpnp.arange(100, dtype=dpnp.int32))
