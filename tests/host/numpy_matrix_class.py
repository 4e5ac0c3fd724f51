import numpy as np

m = np.matrix([[1, 2], [3, 4]])
print(
    m * m, m**2, m.T, m * 2, repr(m[0]), m[:, 1].shape, m.sum(axis=0), m.A.shape, np.matrix("1 2; 3 4") == m, sep="\n"
)
print(np.round(m.I, 6), isinstance(m, np.ndarray))
print(repr(np.sum(m, 1)), repr(m.std(0)), repr(m.argmax(1)), repr(m.cumsum()), m.max(), sep="\n")
print(np.ravel(m), m.ravel(), np.round(np.linalg.inv(m) * m, 6) + 0.0)
print([type(each).__name__ for each in (*np.linalg.svd(m), *np.linalg.qr(m), np.linalg.solve(m, m), m.copy())])
