import numpy as np

a = np.arange(24).reshape(2, 3, 4)
print(a[0][[2, 0]], a[1][[0, 1], [3, 2]], a[[0, 1], :, [0, 3]], a[:, [0, 2], 1:3].shape, a[0][np.ix_([0, 2], [1, 3])])
print(np.take(a, [0, 23]), a.take([1], axis=2).shape, np.take([1, 2, 3], [-1, 5], mode="wrap"))
m = np.array([[3, 1, 2], [9, 8, 7]])
print(np.take_along_axis(m, m.argsort(1), 1), np.choose([0, 1, 0], m))
np.put_along_axis(m, m.argmax(1)[:, None], 0, 1)
m.put([1, 5], [-1, -5])
m[[0, 0], [2, 2]] = [5, 6]
print(m, np.unravel_index(17, a.shape), np.unravel_index([1, 5], (2, 3), "F"), np.ravel_multi_index((1, 1, 1), a.shape))
