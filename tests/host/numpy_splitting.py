import numpy as np

a = np.arange(7)
print(np.array_split(a, 3), np.split(a, [2, 5]), np.hsplit(np.eye(2), 2), np.vsplit(np.eye(2), 2))
print(
    np.delete(a, [0, -1]),
    np.delete(a, slice(0, 7, 2)),
    np.delete(np.eye(3), 1, 0),
    np.trim_zeros(np.array([0, 1, 0, 2, 0])),
)
print(np.insert(a, 0, 9), np.insert(a, [1, 1, 5], [-1, -2, -3]), np.insert(a, 2, [8, 8]))
print(np.insert(np.eye(2), 1, [5, 6], axis=1), np.insert(np.eye(2), 2, 7, axis=0))
