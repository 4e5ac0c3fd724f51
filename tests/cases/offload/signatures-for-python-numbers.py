"""A Python number chooses a signature as in Numba, and a result is never cut to an `out` of integers."""
import numpy as np
from numba import cuda, guvectorize, vectorize


def add(a, b):
    return a + b


floats = ["float32(float32, float32)", "float64(float64, float64)"]
on_host, on_cuda = vectorize(floats)(add), vectorize(floats, target="cuda")(add)
singles, small = np.ones(2, np.float32), np.ones(2, np.int8)
print(on_host(1.0, 2.0).dtype, on_host(singles, 1.0).dtype, on_host(small, 1.0).dtype, on_host(small, 1).dtype)
print(on_cuda(1.0, 2.0).dtype, on_cuda(singles, 1.0).dtype)
print(vectorize(["int32(int32, int32)", "float64(float64, float64)"])(add)(2**40, 1))


@guvectorize(["void(float32[:], float32[:])"], "(n)->(n)")
def halve(row, out):
    for i in range(len(row)):
        out[i] = row[i] / 2


whole = cuda.to_device(np.zeros(2, np.int32))
for mistake in [lambda: halve(singles, whole), lambda: cuda.reduce(add)(singles, res=whole)]:
    try:
        mistake()
    except TypeError as error:
        print(error)
