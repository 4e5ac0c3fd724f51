import numpy as np


def _accumulate(ufunc, array, axis=0):
    array = np.moveaxis(np.asarray(array), axis, 0)
    result = array.astype(ufunc(array[:1], array[:1]).dtype)
    for at in range(1, len(result)):
        result[at] = ufunc(result[at - 1], result[at])
    return np.moveaxis(result, 0, axis)


def _outer(ufunc, a, b):
    a, b = np.asarray(a), np.asarray(b)
    return ufunc(a.reshape(a.shape + (1,) * b.ndim), b)
