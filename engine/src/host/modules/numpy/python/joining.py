import numpy as np


def _each(arrays, widen):
    results = tuple(widen(np.asarray(array)) for array in arrays)
    return results[0] if len(results) == 1 else results


def atleast_1d(*arys):
    """Views with one axis or more."""
    return _each(arys, lambda a: a if a.ndim else a[None])


def atleast_2d(*arys):
    """Views with two axes or more."""
    return _each(arys, lambda a: a if a.ndim > 1 else a.reshape(1, a.size))


def atleast_3d(*arys):
    """Views with three axes or more."""
    return _each(arys, lambda a: a if a.ndim > 2 else atleast_2d(a)[:, :, None])


def stack(arrays, axis=0, out=None, *, dtype=None, casting="same_kind"):
    """Joins arrays of one shape along a new axis."""
    arrays = [np.asarray(array) for array in arrays]
    if not arrays:
        raise ValueError("need at least one array to stack")
    if any(array.shape != arrays[0].shape for array in arrays):
        raise ValueError("all input arrays must have the same shape")
    return np.concatenate([np.expand_dims(array, axis) for array in arrays], axis, out, dtype=dtype, casting=casting)


def unstack(x, *, axis=0):
    """The views at each index of an axis."""
    return tuple(np.moveaxis(x, axis, 0))


def vstack(tup, *, dtype=None, casting="same_kind"):
    """Joins arrays as rows."""
    return np.concatenate([atleast_2d(array) for array in tup], dtype=dtype, casting=casting)


def hstack(tup, *, dtype=None, casting="same_kind"):
    """Joins arrays side by side."""
    arrays = [atleast_1d(array) for array in tup]
    return np.concatenate(arrays, 1 if arrays and arrays[0].ndim > 1 else 0, dtype=dtype, casting=casting)


def dstack(tup):
    """Joins arrays along the third axis."""
    return np.concatenate([atleast_3d(array) for array in tup], 2)


def column_stack(tup):
    """Joins vectors as columns."""
    return np.concatenate([array if np.ndim(array) > 1 else np.reshape(array, (-1, 1)) for array in tup], 1)


def block(arrays):
    """Joins nested lists of blocks."""

    def depth(item):
        return 1 + depth(item[0]) if isinstance(item, list) else 0

    def most_axes(item):
        return max(map(most_axes, item)) if isinstance(item, list) else np.ndim(item)

    def join(item):
        if isinstance(item, list):
            return np.concatenate([join(part) for part in item], -depth(item))
        return np.array(item, ndmin=axes)

    axes = max(depth(arrays), most_axes(arrays))
    return join(arrays)


def append(arr, values, axis=None):
    """A copy with values added at the end."""
    return np.concatenate((arr, values), axis)


def _along(array, axis):
    array = np.asarray(array)
    return (array.ravel(), 0) if axis is None else (array, np._axis(axis, array.ndim))


def _positions(obj, length):
    if isinstance(obj, slice):
        return np.arange(length)[obj]
    obj = np.asarray(obj)
    return np.flatnonzero(obj) if obj.dtype == bool else obj if obj.size else obj.astype(int)


def delete(arr, obj, axis=None):
    """A copy without some indices of an axis."""
    arr, axis = _along(arr, axis)
    keep = np.ones(arr.shape[axis], bool)
    keep[_positions(obj, len(keep))] = False
    return arr.take(np.flatnonzero(keep), axis)


def insert(arr, obj, values, axis=None):
    """A copy with values put before some indices of an axis."""
    arr, axis = _along(arr, axis)
    length = arr.shape[axis]
    places = _positions(obj, length)
    outside = places[(places < -length) | (places > length)]
    if outside.size:
        raise IndexError(f"index {outside[0]} is out of bounds for axis {axis} with size {length}")
    values = np.array(values, arr.dtype, ndmin=arr.ndim)
    if places.ndim == 0:
        values = np.moveaxis(values, 0, axis)
    places = np.where(places < 0, places + length, places).ravel()
    if places.size == 1:
        places = places.repeat(values.shape[axis])
    places[places.argsort()] += np.arange(places.size)
    result = np.zeros(arr.shape[:axis] + (length + places.size,) + arr.shape[axis + 1 :], arr.dtype)
    before = (slice(None),) * axis
    result[before + (places,)] = values
    result[before + (delete(np.arange(result.shape[axis]), places),)] = arr
    return result


def array_split(ary, indices_or_sections, axis=0):
    """Views cut at the indices, or into nearly equal parts."""
    ary, axis = _along(ary, axis)
    if np.ndim(indices_or_sections):
        cuts = [0, *indices_or_sections, ary.shape[axis]]
    else:
        parts = int(indices_or_sections)
        if parts <= 0:
            raise ValueError("number sections must be larger than 0.")
        each, extra = divmod(ary.shape[axis], parts)
        cuts = [part * each + min(part, extra) for part in range(parts + 1)]
    return [ary[(slice(None),) * axis + (slice(*cuts[at : at + 2]),)] for at in range(len(cuts) - 1)]


def split(ary, indices_or_sections, axis=0):
    """Views cut at the indices, or into equal parts."""
    if not np.ndim(indices_or_sections) and np.shape(ary)[axis] % indices_or_sections:
        raise ValueError("array split does not result in an equal division")
    return array_split(ary, indices_or_sections, axis)


def hsplit(ary, indices_or_sections):
    """`split` into groups of columns."""
    return split(ary, indices_or_sections, 1 if np.ndim(ary) > 1 else 0)


def vsplit(ary, indices_or_sections):
    """`split` into groups of rows."""
    return split(ary, indices_or_sections, 0)


def dsplit(ary, indices_or_sections):
    """`split` along the third axis."""
    return split(ary, indices_or_sections, 2)
