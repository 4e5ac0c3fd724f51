import numpy as np

a = np.arange(24).reshape(2, 3, 4)
print(a.sum(), a.sum(0), a.sum((0, 2)), a.sum(-1, keepdims=True).shape, a[0, 0, 1:].prod(), a.min(1), a.max((1, 2)))
print(a.argmax(), a.argmin(1), np.ptp(a, 2), a.sum(where=a > 20), a.max(initial=99), a.sum(dtype=np.int8), np.sum([]))
print(np.cumsum([[1, 2], [3, 4]]), np.cumsum([[1, 2], [3, 4]], 0), np.cumprod([1.5, 2, 3]), (a > 0).all(2))
print(np.cumulative_sum([1, 2, 3], include_initial=True), np.full(300, 255, np.uint8).sum())
