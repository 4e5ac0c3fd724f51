"""The second stream waits for an event of the first."""

import numpy as np
from numba import cuda


@cuda.jit
def increment(a):
    a[cuda.grid(1)] += 1


first, second = cuda.stream(), cuda.stream()
a = cuda.to_device(np.zeros(64, dtype=np.int32))
done = cuda.event()
increment[2, 32, first](a)
done.record(first)
done.wait(second)
increment[2, 32, second](a)
cuda.synchronize()
assert (a.copy_to_host() == 2).all()
print("right")
