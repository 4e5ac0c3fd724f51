"""Calls that tune the driver run, and a refused launch can be caught under its name."""
import numpy as np
from numba import cuda


@cuda.jit
def add(source, target):
    target[cuda.grid(1)] += source[cuda.grid(1)]


total, stream = np.zeros(2, np.int32), cuda.stream()
with cuda.defer_cleanup(), cuda.pinned(total), cuda.mapped(total) as mapped:
    add[1, 2, stream](np.ones(2, np.int32), mapped)
    stream.add_callback(lambda _stream, status, word: print(word, status, total), "done")
try:
    add[1, 4096](total, total)
except cuda.cudadrv.driver.CudaAPIError:
    print("refused")
