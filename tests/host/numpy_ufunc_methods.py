import numpy as np

m = np.arange(1, 7).reshape(2, 3)
print(np.add.reduce(m), np.multiply.reduce(m, 1), np.maximum.accumulate([1, 3, 2, 5]), np.subtract.reduce([10, 1, 2]))
print(np.add.reduceat(np.arange(8), [0, 4, 6]), np.bitwise_xor.reduce(m, None), np.logical_or.reduce(m > 5, 1))
counts = np.zeros(3, int)
np.add.at(counts, [0, 0, 2, 0], 1)
counts[[1, 1]] += 1
print(counts, np.add.__name__, np.sin, np.add.identity)
