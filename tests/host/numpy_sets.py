import numpy as np

a = np.array([3, 1, 3, 2, 1, 3])
print(
    np.unique(a), np.unique(a, return_index=True, return_inverse=True, return_counts=True), np.unique_counts(a).counts
)
print(np.unique([[1, 2], [0, 5], [1, 2]], axis=0), np.unique([np.nan, 1, np.nan]), np.unique([]))
print(np.isin(a, [1, 2]), np.isin(a, [], invert=True), np.intersect1d(a, [2, 3, 4]), np.union1d(a, [0]))
print(np.setdiff1d(a, [3]), np.setxor1d(a, [1, 7]))
