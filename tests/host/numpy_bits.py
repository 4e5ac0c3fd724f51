import numpy as np

a = np.array([0b1100, 0b1010, 255], np.uint8)
print(a & 6, a | 1, a ^ a[::-1], ~a, a << 1, a >> 2, np.bitwise_count(a), np.array([-8]) >> 1)
print(np.unpackbits(a[:1]), np.packbits([1, 0, 1, 1, 0, 0, 0, 0, 1]), np.packbits([1, 1], bitorder="little"))
t, f = np.array([True, True, False]), np.array([True, False, False])
print(t & f, t | f, t ^ f, ~t, t + f, np.logical_and([2, 0], [1, 1]), np.logical_not([0.0, 3.0]))
