import numpy as np

v, m = np.array([3, -4, 0]), np.array([[1.0, -2], [3, 4]])
print(
    *[np.linalg.norm(v, order) for order in (None, 0, 1, 2, np.inf, -np.inf)], np.linalg.norm(m, axis=1, keepdims=True)
)
print(np.array([np.linalg.norm(m, order) for order in (None, "fro", 1, np.inf, 2, "nuc")]), np.linalg.norm([3j, 4]))
print(np.linalg.norm(v.astype(np.float32)).dtype, np.linalg.cond(m).round(8), np.linalg.matrix_rank([[1, 2], [2, 4]]))
