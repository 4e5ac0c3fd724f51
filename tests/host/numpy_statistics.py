import numpy as np

m = np.array([[1, 5, 2, 8], [7, 3, 9, 4]])
print(m.mean(), m.mean(0), m.std(), m.var(1, ddof=1), m.mean(1, keepdims=True), m.mean(dtype=np.float32).dtype)
print(np.median(m), np.median(m, 1), np.median([3, 1, 2]), np.average(m, 0, [3, 1]), np.average([1, 2], weights=[1, 3]))
print(np.percentile(m, 30), np.percentile(m, [25, 75], axis=1), np.quantile(m, 0.4, method="lower"))
print(np.cov(m), np.corrcoef(m[0], m[1]), np.cov(m[0]), m.mean(where=m > 4), np.median(m, 0, keepdims=True))
