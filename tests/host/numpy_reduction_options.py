import warnings

import numpy as np

warnings.simplefilter("ignore")
print(np.maximum.reduce([200, 100], dtype=np.int8), np.cumsum([2049.0, 2049.0, 2049.0], dtype=np.float16).tolist())
print(np.max([1, 2], initial=np.array(5)), np.max(np.int8([1, 2, 3]), where=[True, True, False], initial=-5))
print(np.sum([[0.6, 0.6], [0.6, 0.6]], 0, out=np.zeros(2, int)))
print(np.sum(np.float32([[1e8], [1]]), 0, out=np.zeros(1)).tolist())
print(np.cumsum(np.float32([1e8, 1]), out=np.zeros(2)).tolist())

t = np.arange(24).reshape(2, 3, 4)
print(np.average(t, (2, 0), np.arange(8).reshape(4, 2)), repr(np.std(t, dtype=int)))
print(repr(np.median(np.float32([]))), np.median([1e308, 1.7e308, 1.7e308]))
print(repr(np.quantile([3, 1, 4], 1)), repr(np.quantile([3, 1, 4], [0, 1])))
print(np.nanvar([1, np.nan], ddof=1), np.nanstd([1.0, 2.0], ddof=3), np.cov([1.0, 2.0], ddof=3))
print(np.histogram(np.int8([-100, 100, 3]), "auto")[0], np.trapezoid(t[0], dx=np.array([[1, 2, 3, 4]]), axis=0))
