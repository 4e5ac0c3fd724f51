"""A device-to-device copy of 256 MB: the bandwidth that others are measured against. Reads and writes both count."""

import sys
import time

import numpy as np
from numba import cuda

n = int(sys.argv[1]) if len(sys.argv) > 1 else 1 << 26
repeats = int(sys.argv[2]) if len(sys.argv) > 2 else 100

a = np.arange(n, dtype=np.int32)
source, target = cuda.to_device(a), cuda.device_array_like(a)
stream = cuda.stream()


def timed(count):
    start = time.perf_counter()
    for _ in range(count):
        target.copy_to_device(source, stream=stream)
    stream.synchronize()
    return (time.perf_counter() - start) / count


timed(1)
np.testing.assert_equal(target.copy_to_host(), a)
print(f"copy gb_per_s={2 * a.nbytes / sorted([timed(repeats) for _ in range(3)])[1] / 1e9:.1f}")
