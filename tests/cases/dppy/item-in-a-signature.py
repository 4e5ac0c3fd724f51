"""In dpex 0.23 a kernel's signature starts with the type of its item."""
import dpnp
import numba_dpex as dpex
from numba_dpex.core.types.kernel_api.index_space_ids import ItemType

integers = dpex.usm_ndarray(1, "C", dpex.int64)


@dpex.kernel((ItemType(ndim=1), integers))
def squares(item, out):
    i = item.get_id(0)
    out[i] = i * i


out = dpnp.zeros(4, dtype=dpnp.int64)
dpex.call_kernel(squares, dpex.Range(4), out)
print(out)
