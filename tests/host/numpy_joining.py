import numpy as np

a, b = np.array([1, 2]), np.array([3.5, 4])
print(np.concatenate([a, b]), np.stack([a, a], 1), np.vstack([a, b]), np.hstack([a, 9]), np.dstack([a, a]), sep="\n")
print(np.column_stack([a, b]), np.block([[np.eye(2), a[:, None]], [a, 0]]), np.append(a, [[5], [6]]), sep="\n")
print(np.concatenate([[a], [a]], axis=None, dtype=np.float32).dtype, np.unstack(np.eye(2)))
