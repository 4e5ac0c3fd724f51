import numpy as np

a = np.arange(12).reshape(3, 4)
print(a[a % 5 == 0], a[[True, False, True]], a[:, a[0] > 1], (a > 4).sum(), np.count_nonzero(a % 2, axis=1))
a[a > 8] = 0
a[a == 0] = [-1, -2, -3, -4]
a[a < 0] *= 10
print(a, np.where(a > 5), np.where(a > 5, a, 0.5), np.argwhere(a == 5), np.flatnonzero(a < 0), np.extract(a > 6, a))
print(np.select([a[1] < 5, a[1] < 7], [1, 2], 3), np.compress([0, 1], a, axis=0))
np.putmask(a, a < 0, [7, 8])
np.place(a, a == 7, [70, 71])
print(a)
