import numpy as np

a = np.linspace(0, 1, 70_000).reshape(700, 100)
b = a.astype(np.float32)
b[699, 99] = b[330, 7] = 2
print(np.argwhere(~np.isclose(a, b)), np.allclose(a.T[:7], b.T[:7]), np.isclose(a.T, b.T, atol=1.2).sum())
