"""Under `dpjit` an element of a dpnp array is a number, and not a view that follows later stores."""
import dpctl
import dpnp
from numba import prange
from numba_dpex import dpjit


@dpjit
def swap(a):
    first = a[0]
    a[0] = a[1]
    a[1] = first


@dpjit
def total(a):
    s = a[0]
    for i in range(1, a.size):
        s += a[i]
    return s


@dpjit
def middle(a):
    return (a[0] + a[1]) // 2


@dpjit
def normalise(a):
    first = a[0]
    for i in prange(a.size):
        a[i] = a[i] / first


@dpjit
def unit(a):
    return a / dpnp.sqrt((a * a).sum()) * dpnp.sqrt(a[0])


print(unit(dpnp.ones(4, dtype=dpnp.float32, sycl_queue=dpctl.SyclQueue())))
a = dpnp.asarray([1, 2, 3])
swap(a)
print(total(a), a, middle(dpnp.full(2, 200, dtype="uint8")))
b = dpnp.arange(2, 2002, dtype=dpnp.float32)
normalise(b)
print(float(b[-1]), round(total(b[:3]), 1))
