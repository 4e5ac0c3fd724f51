"""A two-dimensional group reads a local accessor that it is still writing."""

import dpnp
import numba_dpex as dpex
from numba_dpex import kernel_api as kapi


@dpex.kernel
def transpose(item: kapi.NdItem, a, tile):
    row, column = item.get_local_id(0), item.get_local_id(1)
    tile[row, column] = a[row, column]
    a[row, column] = tile[column, row]


a = dpnp.arange(64, dtype=dpnp.int32).reshape(8, 8)
dpex.call_kernel(transpose, dpex.NdRange((8, 8), (8, 8)), a, kapi.LocalAccessor((8, 8), dtype=a.dtype))
