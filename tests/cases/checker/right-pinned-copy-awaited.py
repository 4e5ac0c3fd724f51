"""The host waits for a stream before it reads what the stream copies."""

import numpy as np
from numba import cuda


@cuda.jit
def increment(a):
    a[cuda.grid(1)] += 1


stream = cuda.stream()
a = cuda.to_device(np.zeros(64, dtype=np.int32))
result = cuda.pinned_array(64, dtype=np.int32)
increment[2, 32, stream](a)
a.copy_to_host(result, stream=stream)
stream.synchronize()
first = result[0]
assert first == 1
print("right")
