import numpy as np

print(np.polyder([3, 2, 1]), np.sort(np.roots([0, 1, -6, 11, -6])).round(8), np.roots([5]))
print(np.rollaxis(np.zeros((2, 3, 4)), 2).shape, np.matvec([[1, 2], [3, 4]], [1, 1]), np.isfortran(np.eye(2).T))
print(np.arange(3).compress([True, False, True]), np.triu_indices_from(np.eye(2)), np.arange(2).data.nbytes)
print(np.float32(57929.3125), np.float32([34555.3125]), np.spacing(np.float16([1, 2])), np.ldexp(np.float32(1), 3))
