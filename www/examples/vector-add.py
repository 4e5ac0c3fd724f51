"""Add two arrays, with one thread for each element."""

import numpy as np
from numba import cuda


@cuda.jit
def add(a, b, out):
    i = cuda.grid(1)  # Every thread runs this code, each with its own i.
    if i < out.size:  # The last block has threads to spare.
        out[i] = a[i] + b[i]


n = 1000
a = np.arange(n, dtype=np.float32)
b = np.full(n, 0.5, dtype=np.float32)
out = np.zeros(n, dtype=np.float32)

threads = 128
blocks = (n + threads - 1) // threads
add[blocks, threads](a, b, out)

print(f"{blocks} blocks of {threads} threads added {n} pairs")
print(out[:6])

# Try this: change + to * in the kernel, and press Ctrl+Enter.
# Then change `i < out.size` to `i <= out.size`, and see what ndlab finds.
