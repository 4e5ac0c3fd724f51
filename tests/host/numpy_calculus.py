import numpy as np

y = np.array([1, 4, 9, 16])
print(np.diff(y), np.diff(y, 2), np.diff(y, prepend=0), np.diff([[1, 2], [4, 8]], axis=0), np.ediff1d(y, to_begin=0))
print(np.gradient(y), np.gradient(y, 0.5), np.gradient(y, [0, 1, 3, 4]), np.gradient(np.outer(y[:2], y[:3])))
print(np.trapezoid(y), np.trapezoid(y, [0, 1, 3, 4]), np.interp([-1, 0.5, 3, 9], [0, 1, 2, 3], y, right=0))
print(np.polyval([2, 0, 1], [1, 2]), np.polyfit([1, 2, 3, 4], y + 1, 2).round(6) + 0, np.unwrap([0, 3, 6.5, 0.5]))
