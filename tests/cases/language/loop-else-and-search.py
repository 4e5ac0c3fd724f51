"""`else` on loops, nested `break` and `continue`, and a binary search with early returns."""
import numpy as np
from numba import cuda


@cuda.jit(device=True)
def find(table, wanted):
    low, high = 0, len(table) - 1
    while low <= high:
        middle = (low + high) // 2
        if table[middle] == wanted:
            return middle
        elif table[middle] < wanted:
            low = middle + 1
        else:
            high = middle - 1
    return -1


@cuda.jit
def classify(table, out):
    n = cuda.grid(1)
    for d in range(2, n):
        if d * d > n:
            out[n, 0] = 2
            break
        if n % d == 0:
            break
    else:
        out[n, 0] = 1
    k = 0
    while k < 3:
        k += 1
        for j in range(k):
            if j == 1:
                continue
            out[n, 1] += j + 1
        else:
            if n % 4 == k:
                break
    else:
        out[n, 1] += 100
    out[n, 2] = find(table, n)


table = np.array([1, 4, 9, 11, 16], dtype=np.int32)
out = np.zeros((20, 3), dtype=np.int32)
classify[2, 10](table, out)
