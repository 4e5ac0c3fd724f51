import numpy as np

a = np.arange(6)
v = a[1:5:2]
v[:] = -1
a.reshape(2, 3).T[2] = 9
c = a.copy()
c[0] = 100
a.ravel()[4] = 44
a.flatten()[0] = 55
np.flip(a)[0] = 66
print(a, np.shares_memory(a, v), np.shares_memory(a[::2], a[1::2]), np.may_share_memory(a, c))
a[:] = a[::-1]
a.shape = (3, 2)
print(a)
