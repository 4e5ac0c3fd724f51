"""`vectorize`, `guvectorize` and `cuda.reduce`, with broadcasting, outputs and device arrays."""
import math

import numpy as np
from numba import cuda, guvectorize, vectorize


@vectorize(["int32(int32, int32)", "float32(float32, float32)"], target="cuda")
def larger(a, b):
    return a if a > b else b


@vectorize
def logistic(x):
    return 1 / (1 + math.exp(-x))


@guvectorize(["void(float32[:, :], float32[:], float32, float32[:], float32[:])"], "(m,n),(n),()->(m),()", target="cuda")
def apply(matrix, vector, shift, product, total):
    total[0] = 0
    for i in range(matrix.shape[0]):
        product[i] = shift
        for j in range(matrix.shape[1]):
            product[i] += matrix[i, j] * vector[j]
        total[0] += logistic(product[i])


def main():
    line = np.arange(-3, 3, dtype=np.int32)
    np.testing.assert_array_equal(larger(line, line[:, None]), np.maximum(line, line[:, None]))
    on_device = larger(cuda.to_device(line.astype(np.float32)), 0.5)
    assert on_device.copy_to_host().tolist() == [0.5, 0.5, 0.5, 0.5, 1, 2]
    assert larger.reduce(line) == 2 and larger(1, 2) == 2
    assert logistic(line.astype(np.float32)).dtype == np.float32

    matrices = np.cos(np.arange(36, dtype=np.float32)).reshape(2, 3, 2, 3)
    vector = np.array([1, 2, 3], dtype=np.float32)
    products, totals = apply(matrices, vector, 0.5)
    np.testing.assert_allclose(products, matrices @ vector + 0.5, atol=1e-5)
    np.testing.assert_allclose(totals, (1 / (1 + np.exp(-products))).sum(axis=-1), atol=1e-5)

    add = cuda.reduce(lambda a, b: a + b)
    assert add(np.arange(9000, dtype=np.int32), init=7) == 9000 * 8999 // 2 + 7
    assert add(line, size=2) == -5


main()
