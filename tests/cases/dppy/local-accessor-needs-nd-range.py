"""A plain Range has no groups, so no local memory."""
import dpnp
import numba_dpex as dpex
from numba_dpex import kernel_api as kapi


@dpex.kernel
def stage(item, out, scratch):
    scratch[0] = 1
    out[item.get_id(0)] = scratch[0]


dpex.call_kernel(stage, dpex.Range(4), dpnp.zeros(4), kapi.LocalAccessor(1, dpnp.float32))
