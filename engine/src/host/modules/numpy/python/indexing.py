import math

import numpy as np


def _within(indices, length, mode):
    indices = np.asarray(indices)
    indices = indices.astype(int) if indices.dtype.kind in "bu" or not indices.size else indices
    if mode not in ("raise", "wrap", "clip"):
        raise ValueError(f"clipmode must be one of 'clip', 'raise', or 'wrap' (got {mode!r})")
    return indices % length if mode == "wrap" else indices.clip(0, length - 1) if mode == "clip" else indices


def take(a, indices, axis=None, out=None, mode="raise"):
    """The elements at some indices of an axis."""
    a, axis = np._along(a, axis)
    picked = a[(slice(None),) * axis + (_within(indices, a.shape[axis], mode),)]
    return np._deliver(np.array(picked, order="C", copy=None if np.ndim(indices) else True), out)


def put(a, ind, v, mode="raise"):
    """Sets the elements at some flat indices."""
    ind = np.ravel(_within(ind, a.size, mode))
    a.flat[ind] = v


def _along_subscript(arr, indices, axis):
    if arr.ndim != indices.ndim:
        raise ValueError("`indices` and `arr` must have the same number of dimensions")
    subscript = list(np.indices(arr.shape, sparse=True))
    subscript[axis] = indices
    return tuple(subscript)


def take_along_axis(arr, indices, axis=-1):
    """For each line along an axis, the elements at its own indices."""
    arr, axis = np._along(arr, axis)
    return arr[_along_subscript(arr, indices, axis)]


def put_along_axis(arr, indices, values, axis):
    """The reverse of `take_along_axis`."""
    if axis is None:
        arr.flat[indices] = values
    else:
        arr[_along_subscript(arr, indices, axis)] = values


def choose(a, choices, out=None, mode="raise"):
    """Each element from the choice that `a` numbers."""
    common = np.result_type(*choices)
    choices = [np.asarray(choice, common) for choice in choices]
    a, *choices = np.broadcast_arrays(_within(a, len(choices), mode), *choices)
    if np.any((a < 0) | (a >= len(choices))):
        raise ValueError("invalid entry in choice array")
    return np._deliver(take_along_axis(np.stack(choices), a[None], 0)[0], out)


def select(condlist, choicelist, default=0):
    """Each element from the first choice whose condition holds."""
    if len(condlist) != len(choicelist):
        raise ValueError("list of cases must be same length as list of conditions")
    result = np.asarray(default, np.result_type(*choicelist, default))
    for condition, choice in zip(condlist[::-1], choicelist[::-1]):
        result = np.where(condition, choice, result)
    return result


def compress(condition, a, axis=None, out=None):
    """The slices along an axis where the condition holds."""
    return take(a, flatnonzero(condition), axis, out)


def _compress(a, condition, axis=None, out=None):
    return compress(condition, a, axis, out)


def extract(condition, arr):
    """The elements where the condition holds."""
    return compress(condition, arr)


def _masked(a, mask):
    if np.size(mask) != a.size:
        np._warn_of_refusal("a mask of another size than the array")
    return flatnonzero(mask)


def place(arr, mask, vals):
    """Puts `vals`, in turn, where the mask holds."""
    put(arr, _masked(arr, mask), vals)


def putmask(a, mask, values):
    """Where the mask holds, takes the value at the same flat index."""
    at = _masked(a, mask)
    put(a, at, take(values, at, mode="wrap"))


def copyto(dst, src, casting="same_kind", where=True):
    """`dst[...] = src`, where a mask holds."""
    kind = np.result_type(dst, src) if type(src) in (int, float, complex) else np.asarray(src).dtype
    if not np.can_cast(kind, dst.dtype, casting):
        raise TypeError(f"Cannot cast array data from {kind!r} to {dst.dtype!r} according to the rule {casting!r}")
    dst[...] = src if where is True else np.where(where, np.asarray(src, dst.dtype), dst)


def fill_diagonal(a, val):
    """Sets the main diagonal in place."""
    if a.ndim < 2:
        raise ValueError("array must be at least 2-d")
    a[diag_indices(min(a.shape), a.ndim)] = np.resize(val, min(a.shape))


def flatnonzero(a):
    """The flat indices of the elements that are not zero."""
    return np.ravel(a).nonzero()[0]


def argwhere(a):
    """The indices of the elements that are not zero, a row each."""
    return np.stack(np.nonzero(np.atleast_1d(a)), 1)[:, : np.ndim(a)]


def count_nonzero(a, axis=None, *, keepdims=False):
    """How many elements are not zero."""
    return np.asarray(a, bool).sum(axis, keepdims=keepdims)


def diag_indices(n, ndim=2):
    """The subscript of a main diagonal."""
    return (np.arange(n),) * ndim


def diag_indices_from(arr):
    """The subscript of an array's main diagonal."""
    return diag_indices(len(arr), arr.ndim)


def tril_indices(n, k=0, m=None):
    """The subscript of a lower triangle."""
    return np.tri(n, m, k, bool).nonzero()


def triu_indices(n, k=0, m=None):
    """The subscript of an upper triangle."""
    return (~np.tri(n, m, k - 1, bool)).nonzero()


def tril_indices_from(arr, k=0):
    """The subscript of a matrix's lower triangle."""
    return tril_indices(arr.shape[0], k, arr.shape[1])


def triu_indices_from(arr, k=0):
    """The subscript of a matrix's upper triangle."""
    return triu_indices(arr.shape[0], k, arr.shape[1])


def ix_(*args):
    """The subscript of every combination of these indices."""
    return np.meshgrid(*[np._positions(each, 0) for each in args], sparse=True, indexing="ij")


def unravel_index(indices, shape, order="C"):
    """Flat indices as one index for each axis."""
    shape, rest = np.ravel(shape).tolist(), np.asarray(indices).astype(int, casting="same_kind")
    outside = rest[(rest < 0) | (rest >= math.prod(shape))]
    if outside.size:
        raise ValueError(f"index {outside[0]} is out of bounds for array with size {math.prod(shape)}")
    fastest_first = {"C": -1, "F": 1}[order]
    parts = []
    for length in shape[::fastest_first]:
        parts.append(rest % length)
        rest = rest // length
    return tuple(parts[::fastest_first])


def ravel_multi_index(multi_index, dims, mode="raise", order="C"):
    """One index for each axis as flat indices."""
    if len(multi_index) != len(dims):
        raise ValueError(f"parameter multi_index must be a sequence of length {len(dims)}")
    flat = 0
    for index, length in list(zip(multi_index, dims))[:: {"C": 1, "F": -1}[order]]:
        index = _within(index, length, mode).astype(int, casting="same_kind")
        if np.any((index < 0) | (index >= length)):
            raise ValueError("invalid entry in coordinates array")
        flat = flat * length + index
    return flat


def ndindex(*shape):
    """Every index of a shape, in C order."""
    shape = shape[0] if len(shape) == 1 and np.ndim(shape[0]) else shape
    if not len(shape):
        return iter([()])
    return ((*before, last) for before in ndindex(shape[:-1]) for last in range(shape[-1]))


def ndenumerate(arr):
    """Every index of an array, with its element."""
    arr = np.asarray(arr)
    return zip(ndindex(arr.shape), arr.ravel())


def shares_memory(a, b):
    """Whether two arrays have a byte in common."""

    def starts(array):
        grids = np.indices(array.shape, sparse=True)
        steps = sum(grid * stride for grid, stride in zip(grids, array.strides))
        return np.sort(steps + np._byte_offset(array), None)

    if not np.may_share_memory(a, b):
        return False
    mine, theirs = starts(a), starts(b)
    return bool(np.any(theirs.searchsorted(mine + a.itemsize) > theirs.searchsorted(mine - b.itemsize, "right")))


class flatiter:
    """An array's elements in C order, to loop over, read or write."""

    def __init__(self, base):
        self.base = base
        self.index = 0

    def _indexable(self):
        return self.base if self.base.ndim else self.base.reshape(1)

    def _subscript(self, key):
        size = self.base.size
        if key is Ellipsis or isinstance(key, slice) or np.asarray(key).dtype == bool:
            key = np.arange(size)[key]
        key = _within(key, size, "raise")
        if np.any((key < -size) | (key >= size)):
            raise IndexError(f"index {key.flatten()[abs(key).argmax()]} is out of bounds for size {size}")
        return unravel_index(key % max(size, 1), self.base.shape or 1)

    def __len__(self):
        return self.base.size

    def __iter__(self):
        return self

    def __next__(self):
        if self.index >= self.base.size:
            raise StopIteration
        self.index += 1
        return self.base.dtype.type(self.base.item(self.index - 1))

    def __getitem__(self, key):
        return self._indexable()[self._subscript(key)]

    def __setitem__(self, key, values):
        subscript, values = self._subscript(key), np.asarray(values, self.base.dtype)
        if values.size:
            self._indexable()[subscript] = np.resize(values, subscript[0].shape)

    def __eq__(self, other):
        return self.copy() == other

    def __ne__(self, other):
        return self.copy() != other

    def copy(self):
        return self.base.flatten()

    __array__ = copy


class _Subscript:
    def __getitem__(self, key):
        return key


s_ = _Subscript()
