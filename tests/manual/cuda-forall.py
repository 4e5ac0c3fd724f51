"""Vector addition on device arrays, launched with forall and with an explicit grid."""
import numpy as np
from numba import cuda


@cuda.jit
def vector_sum(a, b, c):
    tid = cuda.grid(1)
    size = len(c)
    if tid < size:
        c[tid] = a[tid] + b[tid]


N = 3000
np.random.seed(3)
a = cuda.to_device(np.random.random(N))
b = cuda.to_device(np.random.random(N))
c = cuda.device_array_like(a)

vector_sum.forall(len(a))(a, b, c)
print(c.copy_to_host())
np.testing.assert_equal(c.copy_to_host(), a.copy_to_host() + b.copy_to_host())

nthreads = 256
nblocks = (len(a) // nthreads) + 1
vector_sum[nblocks, nthreads](a, c, c)
print(f"{c.shape=} {c.dtype} {c.nbytes} bytes; first element {c[0]:.4f}")
np.testing.assert_allclose(c.copy_to_host(), 2 * a.copy_to_host() + b.copy_to_host())
