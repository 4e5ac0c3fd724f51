import numpy as np

a = np.arange(24, dtype=np.int16).reshape(2, 3, 4)
print(a.shape, a.ndim, a.size, a.itemsize, a.nbytes, a.strides, a.dtype, len(a), a.T.strides, a.mT.shape)
print(a.flags["C_CONTIGUOUS"], a.T.flags.f_contiguous, a[:, ::2].flags.c_contiguous, a[0].base is a.base)
print(np.shape([[1, 2]]), np.ndim(3), np.size(a, 1), type(a), isinstance(a, np.ndarray))
print(a[0, :2].tolist(), a.item(5), a.item(1, 2, 3), a[0, 0, :2].tobytes(), a[0, 0].byteswap())
