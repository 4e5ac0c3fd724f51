import numpy as np

m, t = np.arange(6, dtype=np.uint8).reshape(2, 3), np.arange(12).reshape(2, 3, 2)
print(m.T.ravel("K"), m.T.ravel("A"), m.T.ravel(None), m.T.reshape(6, order=None), list(m.T.tobytes("K")))
print(t.transpose(1, 2, 0).ravel("K"), t[:, ::-1].T.flatten("K"), np.broadcast_to([[1], [2]], (2, 2)).ravel("K"))

row = m[np.array(1)]
row[0] = 9
print(m.tolist())

square = np.ones((2, 2))
np.einsum("ii->i", square)[:] = 0
np.einsum("ij->ji", square)[0, 1] = 9
print(square.tolist())

single = np.array(3)
single.flat[0] = 4
m.flat[:2] = []
print(single, single.flat[0], m.flat == 1, m.flat != 1, m.flat.copy())
print(np.lib.stride_tricks.as_strided(t, (2,), (16,), False).flags.writeable)
