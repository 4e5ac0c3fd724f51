import numpy as np

a = np.array([[1.0, 2], [3, 5], [-1, 7]])
q, r = np.linalg.qr(a)
u, s, vh = np.linalg.svd(a)
print(q, r, s, u.shape, np.allclose(u[:, :2] * s @ vh, a), np.allclose(u.T @ u, np.eye(3)), np.linalg.pinv(a), sep="\n")
print(np.linalg.lstsq(a, [1, 0, 2], rcond=None))
for symmetric in (a @ a.T + np.eye(3), np.array([[2, 1j], [-1j, 3]])):
    values, vectors = np.linalg.eigh(symmetric)
    print(values, np.allclose(symmetric @ vectors, vectors * values))
for general in ([[2.0, 1, 0], [0.5, 3, 1], [1, 0, 5]], [[0, -1], [1, 0]], [[0, 1, 0], [0, 0, 1], [1, 0, 0]]):
    values, vectors = np.linalg.eig(general)
    print(np.sort(values.round(6)) + 0, np.allclose(general @ vectors, vectors * values))
