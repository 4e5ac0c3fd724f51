import numpy as np
from numpy import linalg

s = np.array([[4.0, 1.0], [2.0, 3.0]])
print(linalg.inv(np.zeros((0, 2, 2))).shape, linalg.det(np.zeros((0, 2, 2))), linalg.norm([], np.inf))
print(linalg.svdvals(s * 1e200) / 1e200, linalg.svdvals(s * 1e-200) * 1e200, np.sort(linalg.eigvals(s * 1e200)) / 1e200)
print(linalg.eigvalsh([[1 + 1j, 0], [0, 2]]), linalg.matrix_rank(np.stack([s, s]), [1, 3]))
print(linalg.cond(s, -2).round(6), linalg.cond(np.zeros((2, 2))), linalg.matrix_power([[1, np.inf], [0, 1]], 1).tolist())
print(linalg.pinv(np.stack([s, s]), [0.1, 0.9]).round(6).tolist(), linalg.pinv(s, None).round(6).tolist())
print(linalg.lstsq(s.astype(np.float32), [1.0, 2.0])[0].round(12).tolist())
