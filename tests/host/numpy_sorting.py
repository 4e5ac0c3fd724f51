import numpy as np

m = np.array([[3, 1, 2], [1, 9, 0]])
print(np.sort(m), np.sort(m, 0), np.sort(m, None), m.argsort(), np.argsort([2, 1, 2, 1], kind="stable"))
m.sort(axis=0)
print(m, np.lexsort(([1, 0, 2], [5, 5, 1])), np.searchsorted([1, 3, 3, 7], [3, 8]), np.searchsorted([1, 3], 3, "right"))
print(np.partition([9, 1, 5, 3], 2)[2], np.argpartition([9, 1, 5, 3], 0)[0], sorted(np.array([2.5, 1])))
