"""dpnp arrays made in a device context reach a kernel through `asarray`, at a prime size."""
import dpctl
import dpnp
import numba_dppy as dppy


@dppy.kernel
def subtract(a, b, out):
    i = dppy.get_global_id(0)
    out[i] = a[i] - b[i]


for dtype in (dpnp.int32, dpnp.int64, dpnp.float32, dpnp.float64):
    with dpctl.device_context(dpctl.SyclDevice()) as queue:
        a = dppy.asarray(dpnp.arange(509, dtype=dtype))
        out = dppy.asarray(dpnp.ones_like(a))
        subtract[509, dppy.DEFAULT_LOCAL_SIZE](a, out, out)
        print(out.dtype, int(dpnp.asnumpy(out).sum()), out.sycl_device == queue.sycl_device)
