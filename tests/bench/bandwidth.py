"""A fused array expression, a sum, memset and memcpy on arrays of 256 MB. Reads and writes both count."""

import sys
import time

import dpctl
import dpctl.memory
import dpnp
import numpy as np

n = int(sys.argv[1]) if len(sys.argv) > 1 else 1 << 26
repeats = int(sys.argv[2]) if len(sys.argv) > 2 else 100
np.random.seed(1)

host = np.random.random(n).astype(np.float32)
a, b = dpnp.asarray(host), dpnp.asarray(host[::-1].copy())
queue = a.sycl_queue
source = dpctl.memory.MemoryUSMDevice(4 * n, queue=queue)
target = dpctl.memory.MemoryUSMDevice(4 * n, queue=queue)


def measure(name, arrays_moved, operation):
    def timed(count):
        start = time.perf_counter()
        for _ in range(count):
            result = operation()
        queue.wait()
        return (time.perf_counter() - start) / count, result

    _, result = timed(2)
    seconds = sorted([timed(repeats)[0] for _ in range(3)])[1]
    print(f"{name} gb_per_s={arrays_moved * 4 * n / seconds / 1e9:.1f}")
    return result


fused = measure("2 * a + a * b - 1", 3, lambda: 2 * a + a * b - 1)
np.testing.assert_allclose(dpnp.asnumpy(fused), 2 * host + host * host[::-1] - 1, atol=1e-6)
total = measure("sum", 1, lambda: dpnp.sum(a))
np.testing.assert_allclose(float(total), host.sum(dtype=np.float64), rtol=1e-5)
measure("memset", 1, lambda: source.memset(7))
measure("memcpy", 2, lambda: queue.memcpy(target, source, 4 * n))
assert (np.frombuffer(target.tobytes(), dtype=np.uint8) == 7).all()
