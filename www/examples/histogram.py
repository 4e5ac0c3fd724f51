"""Count into bins with atomics: first in each block, then across them."""

import matplotlib.pyplot as plt
import numpy as np
from numba import cuda, int32

BINS = 64


@cuda.jit
def histogram(samples, counts):
    block_counts = cuda.shared.array(BINS, dtype=int32)
    thread = cuda.threadIdx.x
    block_counts[thread] = 0
    cuda.syncthreads()

    for i in range(cuda.grid(1), samples.size, cuda.gridsize(1)):
        slot = int((samples[i] + 4) / 8 * BINS)
        cuda.atomic.add(block_counts, min(max(slot, 0), BINS - 1), 1)
    cuda.syncthreads()

    cuda.atomic.add(counts, thread, block_counts[thread])


samples = np.random.default_rng(0).normal(size=50_000).astype(np.float32)
counts = np.zeros(BINS, dtype=np.int32)

histogram[16, BINS](samples, counts)
print(counts.sum(), "samples counted")

plt.plot(np.linspace(-4, 4, BINS), counts)
plt.title("Samples in each bin")
plt.show()

# Try this: replace the last atomic with
# `counts[thread] += block_counts[thread]`.
