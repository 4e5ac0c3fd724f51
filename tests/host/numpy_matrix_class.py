import numpy as np

m = np.matrix([[1, 2], [3, 4]])
print(
    m * m, m**2, m.T, m * 2, repr(m[0]), m[:, 1].shape, m.sum(axis=0), m.A.shape, np.matrix("1 2; 3 4") == m, sep="\n"
)
print(np.round(m.I, 6), isinstance(m, np.ndarray))
