"""`accumulate` folds in order along an axis, and `outer` pairs every element with every other."""
import numpy as np
from numba import vectorize


@vectorize(["int64(int64, int64)"])
def digits(high, low):
    return 10 * high + low


table = np.array([[1, 2, 3], [4, 5, 6]])
print(digits.accumulate(table).tolist(), digits.accumulate(table, axis=1).tolist(), digits.accumulate(table[0]))
print(digits.outer(table[:, 0], table[0]).tolist())
