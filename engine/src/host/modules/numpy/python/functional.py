import numpy as np


class vectorize:
    """Makes a Python function of numbers take arrays, by a loop on the host."""

    def __init__(self, pyfunc, otypes=None, doc=None, excluded=()):
        self.pyfunc, self.otypes, self.excluded = pyfunc, otypes, set(excluded or ())
        self.__name__ = getattr(pyfunc, "__name__", "vectorize")

    def __call__(self, *args, **kwargs):
        given = dict(enumerate(args)) | kwargs
        keys = [key for key in given if key not in self.excluded]
        arrays = np.broadcast_arrays(*[given[key] for key in keys])
        results = []
        for values in zip(*[array.ravel().tolist() for array in arrays]):
            given.update(zip(keys, values))
            results.append(self.pyfunc(*[given[at] for at in range(len(args))], **{key: given[key] for key in kwargs}))
        if not results and self.otypes is None:
            raise ValueError("cannot call `vectorize` on size 0 inputs unless `otypes` is set")
        several = bool(results) and isinstance(results[0], tuple)
        columns = list(zip(*results)) if several else [results]
        dtypes = self.otypes or [np.asarray(column[0]).dtype for column in columns]
        outputs = [np.array(column, dtype).reshape(arrays[0].shape) for column, dtype in zip(columns, dtypes)]
        return tuple(outputs) if several else outputs[0]


def apply_along_axis(func1d, axis, arr, *args, **kwargs):
    """Calls a function on each line along an axis."""
    arr = np.asarray(arr)
    axis = np._axis(axis, arr.ndim)
    lines = np.moveaxis(arr, axis, -1)
    results = [np.asarray(func1d(lines[index], *args, **kwargs)) for index in np.ndindex(lines.shape[:-1])]
    if not results:
        raise ValueError("Cannot apply_along_axis when any iteration dimensions are 0")
    added = results[0].ndim
    joined = np.array(results, results[0].dtype).reshape(lines.shape[:-1] + results[0].shape)
    return np.moveaxis(joined, range(-added, 0), range(axis, axis + added))


def piecewise(x, condlist, funclist):
    """Applies each function, or constant, where its condition holds; one more applies elsewhere."""
    x = np.asarray(x)
    conditions = list(np.array(condlist, bool, ndmin=x.ndim + 1))
    if len(funclist) == len(conditions) + 1:
        conditions.append(~np.any(conditions, 0))
    result = np.zeros_like(x)
    for condition, function in zip(conditions, funclist, strict=True):
        result[condition] = function(x[condition]) if callable(function) else function
    return result
