import numpy as np

print(np.zeros(3), np.ones((2, 2), int), np.full(3, 7.5), np.full((1, 2), True))
print(np.zeros_like([1, 2]), np.ones_like(np.zeros(2, np.float32)).dtype, np.full_like([1, 2], 2.9))
print(np.empty((2, 0, 3)).shape, np.zeros((2, 3), order="F").strides, np.array([1, 2], ndmin=3).shape)
print(np.array([1, 2.5]).dtype, np.array([True, 2]).dtype, np.array([1j, 2]).dtype, np.array([2**63]).dtype)
print(np.array(range(4)), np.array([(1, 2), [3, 4]]), np.array([np.arange(2), np.ones(2)]))
print(np.fromiter((i * i for i in range(9)), np.int16, 4), np.fromfunction(lambda i, j: i * 3 + j, (2, 3)))
