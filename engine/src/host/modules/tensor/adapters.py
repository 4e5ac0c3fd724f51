import numpy as np


def _bounded(indices, length, mode):
    # In these libraries "wrap" counts negative indices from the end, and stops at both ends.
    return np.clip(np.asarray(indices, int), -length, length - 1) if mode == "wrap" else indices


def _take(a, indices, axis=None, out=None, mode="raise"):
    return np.take(a, _bounded(indices, np.size(a, axis), mode), axis, out, mode)


def _put(a, ind, v, mode="raise"):
    np.put(a, _bounded(ind, a.size, mode), v, mode)


def _choose(a, choices, out=None, mode="raise"):
    return np.choose(_bounded(a, len(choices), mode), choices, out, mode)


def _sort(a, axis=-1, kind=None, *, descending=False, stable=None):
    return np.flip(np.sort(a, axis), axis).copy() if descending else np.sort(a, axis)


def _argsort(a, axis=-1, kind=None, *, descending=False, stable=None):
    if not descending:
        return np.argsort(a, axis)
    # Equal elements keep their order.
    return np.size(a, axis) - 1 - np.flip(np.argsort(np.flip(a, axis), axis), axis)


def _expand_dims(a, axis=0):
    return np.expand_dims(a, axis)


def _reciprocal(x, *args, **kwargs):
    return np.reciprocal(np.asarray(x, np.result_type(np.asarray(x), np.float16)), *args, **kwargs)


def _real(val):
    return np.real(val).copy() if np.iscomplexobj(val) else np.real(val)


def _imag(val):
    return np.imag(np.asarray(val)).copy()


def _allclose(a, b, atol=1e-8, rtol=1e-5, equal_nan=False):
    return np.all(np.isclose(a, b, 0, atol, equal_nan) | np.isclose(a, b, rtol, 0) | np.isclose(b, a, rtol, 0))


def _in_int32(name):
    def drawn(*args, **kwargs):
        values = np.asarray(getattr(np.random, name)(*args, **kwargs))
        narrow = values.astype(np.int32)
        return narrow if "dtype" not in kwargs and len(args) < 4 and np.all(narrow == values) else values

    return drawn


_randint = _in_int32("randint")
_poisson = _in_int32("poisson")
_binomial = _in_int32("binomial")
_geometric = _in_int32("geometric")
