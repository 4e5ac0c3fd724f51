import numpy as np

rng = np.random.default_rng(0)
a, b = rng.random((12, 7), np.float32), rng.random((7, 5), np.float32)
c = np.zeros((12, 5), np.float32)
for i in range(12):
    for j in range(5):
        for k in range(7):
            c[i, j] += a[i, k] * b[k, j]
print(c[0], np.allclose(c, a @ b), np.abs(c - a @ b).max() < 1e-5)
