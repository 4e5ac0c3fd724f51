"""The bracket launches of numba-dpex 0.21: Range, NdRange, local and private arrays."""
import dpctl.tensor as dpt
import dpnp as np
import numba_dpex as ndpx
import numpy
from numba import float32
from numba_dpex import NdRange, Range


@ndpx.func
def cube(x):
    return x * x * x


@ndpx.kernel
def cubes(a):
    kept = ndpx.private.array(shape=1, dtype=np.float32)
    i = ndpx.get_global_id(0)
    kept[0] = cube(a[i])
    a[i] = kept[0]


@ndpx.kernel
def mirror(a):
    staged = ndpx.local.array(shape=10, dtype=float32)
    i, lid = ndpx.get_global_id(0), ndpx.get_local_id(0)
    staged[lid] = a[i]
    ndpx.barrier(ndpx.LOCAL_MEM_FENCE)
    a[i] = staged[ndpx.get_local_size(0) - 1 - lid]


a = np.arange(20, dtype=np.float32)
print("Using device ...")
print(a.device)
cubes[Range(20)](a)
mirror[NdRange(Range(20), Range(10))](a)
print(a)
numpy.testing.assert_equal(dpt.asnumpy(a.get_array()), (numpy.arange(20) ** 3).reshape(2, 10)[:, ::-1].ravel())
