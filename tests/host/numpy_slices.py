import numpy as np

a = np.arange(24).reshape(2, 3, 4)
print(a[1, 2, 3], a[-1, -1], a[:, 1, ::2], a[..., 0], a[0, ::-1, 1:3], a[None, 0, :, None].shape, a[5:].shape, sep="\n")
print([row.sum() for row in a], list(reversed(a[0, 0])), a[1][2][3], repr(a[0, 0, 0, ...]))
x, y = a[0, :2, 0]
print(x, y)
