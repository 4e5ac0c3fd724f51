"""Ranges are tuples with a few methods, and refuse what is no size."""
import numba_dpex as dpex

extent = dpex.Range(4, 6)
space = dpex.NdRange(extent, (2, 3))
print(extent.size(), extent.get(1), extent.ndim, extent.dim0, tuple(extent), extent == (4, 6))
print(space.global_range == extent, tuple(space.get_local_range()))
for wrong in ((), (1.5,), (1, 2, 3, 4)):
    try:
        dpex.Range(*wrong)
    except TypeError:
        print("refused", wrong)
