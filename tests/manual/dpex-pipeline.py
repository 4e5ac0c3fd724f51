"""Copies and kernels chained by events, with no wait until the end."""
import time

import dpctl
import dpnp
import numba_dpex as dpex
import numpy as np


@dpex.kernel
def polynomial(item, x):
    i = item.get_id(0)
    x[i] = (x[i] - 3) * x[i] + 2


queue = dpctl.SyclQueue(property="enable_profiling")
host = np.arange(3 * 128, dtype=np.float32).reshape(3, 128)
batches = [dpnp.empty(128, dtype=np.float32, sycl_queue=queue) for _ in host]

start = time.time()
pending = []
for row, batch in zip(host, batches):
    copied = queue.memcpy_async(dest=batch.get_array().usm_data, src=row, count=row.nbytes)
    keep_alive, computed = dpex.call_kernel_async(polynomial, dpex.Range(128), (copied,), batch)
    pending += [keep_alive, computed]
dpctl.SyclEvent.wait_for(pending)
print("pipeline took", round(time.time() - start, 4), "s")

for row, batch in zip(host, batches):
    np.testing.assert_array_equal(dpnp.asnumpy(batch), (row - 1) * (row - 2))
