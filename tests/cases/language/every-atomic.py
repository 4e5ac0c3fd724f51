"""Each of CUDA's atomic operations, and the barriers that count."""
import numpy as np
from numba import cuda


@cuda.jit
def gather(ints, counters, floats, votes):
    t = cuda.threadIdx.x
    cuda.atomic.sub(ints, (0, 0), t)
    cuda.atomic.max(ints, (0, 1), t * t % 11)
    cuda.atomic.min(ints, (0, 2), 5 - t)
    cuda.atomic.or_(ints, (1, 0), 1 << t)
    cuda.atomic.xor(ints, (1, 1), t * 5)
    cuda.atomic.and_(ints, (1, 2), ~(1 << t))
    cuda.atomic.inc(counters, 0, 4)
    cuda.atomic.dec(counters, 1, 4)
    cuda.atomic.add(counters, 2, cuda.atomic.cas(counters, 3, 0, 9) == 0)
    cuda.atomic.nanmax(floats, 0, t * 0.5)
    cuda.atomic.max(floats, 1, -t * 0.5)
    cuda.atomic.exch(floats, 2, 7.5)
    count = cuda.syncthreads_count(t % 3 == 0)
    cuda.syncthreads()
    votes[t] = count + 10 * cuda.syncthreads_and(t < 8)


ints = np.array([[0, 0, 0], [0, 0, 1023]], dtype=np.int32)
counters = np.zeros(4, dtype=np.uint32)
floats = np.array([np.nan, -9, 0], dtype=np.float32)
votes = np.zeros(8, dtype=np.int32)
gather[1, 8](ints, counters, floats, votes)
