import numpy as np

print(np.eye(2, 3, 1), np.eye(3, k=-1, dtype=int), np.identity(2, bool), sep="\n")
print(np.diag([1, 2], 1), np.diag(np.arange(9).reshape(3, 3), -1), np.diagflat([[1], [2]]), sep="\n")
m = np.arange(1, 13).reshape(3, 4)
print(np.tril(m), np.triu(m, 1), np.tri(2, 3, dtype=int), np.vander([1, 2, 3]), sep="\n")
np.fill_diagonal(m, [-1, -2])
print(m, m.trace(), np.trace(m, 1), m[np.triu_indices(3, 1)], np.tril_indices(2))
