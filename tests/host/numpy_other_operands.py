import copy
from collections import deque

import numpy as np


class Wrapped:
    def __array__(self, dtype=None, copy=None):
        return np.arange(3.0)


class Own(Wrapped):
    __array_ufunc__ = None

    def __radd__(self, other):
        return "its own"


a = np.arange(3.0)
print(a == Wrapped(), a - Wrapped(), Wrapped() != a, a + Own())
print(a == deque([0, 5, 2]), a < bytearray(b"\1\1\1"))
print(np.any(a == {1: 2}.keys()), np.sum(np.float32(3), axis=np.int64(0)))

totals = [1, 1, 1]
totals += np.arange(3)
print(repr(totals))

for value in (a, range(3), np.float32(1), 1.5):
    print([hasattr(value, name) for name in ("__len__", "__iter__")])
print(hasattr(a, "__array__"), a.__len__(), list(range(2).__iter__()))
print(a.dtype is np.ones(1).dtype, a.dtype is np.dtype("f"), (a > 1).any() is np.True_, (a > 5).any() is np.True_)
print(f"{np.float32(1e6)} {np.float32(0.1)} {np.float32(0.1)!s} {np.complex64(0.5)} {np.True_} {np.int8(3)}")

columns = np.asfortranarray(np.eye(2, 3))
print(copy.copy(columns).strides, copy.deepcopy(columns).strides)
np.testing.assert_equal(a.dtype, np.float64)
