"""Two atomics never race, also when they come from two streams."""
import numpy as np
from numba import cuda


@cuda.jit
def count(total):
    cuda.atomic.add(total, 0, 1)


total = cuda.to_device(np.zeros(1, np.int32))
for stream in (cuda.stream(), cuda.stream()):
    count[1, 64, stream](total)
cuda.synchronize()
print(total[0])
