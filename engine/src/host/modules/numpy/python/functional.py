import numpy as np


class vectorize:
    """Makes a Python function of numbers take arrays, by a loop on the host."""

    def __init__(self, pyfunc=None, otypes=None, doc=None, excluded=()):
        self.pyfunc, self.otypes, self.excluded = pyfunc, otypes, set(excluded or ())
        self.__name__ = getattr(pyfunc, "__name__", "vectorize")
        self.__doc__ = doc or getattr(pyfunc, "__doc__", None)

    def __call__(self, *args, **kwargs):
        if self.pyfunc is None:
            return vectorize(*args, self.otypes, self.__doc__, self.excluded)
        given = dict(enumerate(args)) | kwargs
        keys = [key for key in given if key not in self.excluded]

        def call(values):
            given.update(zip(keys, values))
            return self.pyfunc(*[given[at] for at in range(len(args))], **{key: given[key] for key in kwargs})

        if not keys:
            return call(())
        arrays = np.broadcast_arrays(*[given[key] for key in keys])
        dtypes = self.otypes
        if dtypes is None:
            if not arrays[0].size:
                raise ValueError("cannot call `vectorize` on size 0 inputs unless `otypes` is set")
            # Only this first call sees NumPy's scalars, so that float32 gives float32.
            first = call([array.flat[0] for array in arrays])
            dtypes = [np.asarray(each).dtype for each in (first if isinstance(first, tuple) else [first])]
        results = [call(values) for values in zip(*[array.ravel().tolist() for array in arrays])]
        several = len(dtypes) > 1 or bool(results) and isinstance(results[0], tuple)
        columns = [[result[at] for result in results] for at in range(len(dtypes))] if several else [results]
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
        if condition.any():
            result[condition] = function(x[condition]) if callable(function) else function
    return result
