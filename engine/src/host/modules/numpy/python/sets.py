import collections

import numpy as np

_Counted = collections.namedtuple("UniqueCountsResult", ["values", "counts"])


def _row_order(items):
    return lexsort(items.reshape(len(items), -1).T[::-1]) if items.size else np.arange(len(items))


def unique(ar, return_index=False, return_inverse=False, return_counts=False, axis=None, *, equal_nan=True):
    """The different values, or slices along an axis, in order."""
    ar = np.asarray(ar)
    items = ar.ravel() if axis is None else np.moveaxis(ar, axis, 0)
    if items.ndim > 1 or return_index or return_inverse:
        order = items.argsort() if items.ndim == 1 else _row_order(items)
        items = items[order]
    else:
        items = np.sort(items)
    differs = items[1:] != items[:-1]
    if equal_nan and items.ndim == 1:
        differs &= items[:-1] == items[:-1]
    is_first = np.ones(len(items), bool)
    is_first[1:] = differs.any(tuple(range(1, items.ndim)))
    results = [np.moveaxis(items[is_first], 0, axis or 0)]
    if return_index:
        results.append(order[is_first])
    if return_inverse:
        inverse = np.zeros(len(items), int)
        inverse[order] = is_first.cumsum() - 1
        results.append(inverse.reshape(ar.shape) if axis is None else inverse)
    if return_counts:
        results.append(np.diff(np.flatnonzero(is_first), append=len(items)))
    return tuple(results) if len(results) > 1 else results[0]


def unique_values(x):
    """The different values."""
    return unique(x, equal_nan=False)


def unique_counts(x):
    """The different values, and how often each occurs."""
    return _Counted(*unique(x, return_counts=True, equal_nan=False))


def isin(element, test_elements, assume_unique=False, invert=False):
    """Whether each element is among the test elements."""
    element, known = np.asarray(element), np.sort(test_elements, None)
    found = (known.searchsorted(element, "right") > known.searchsorted(element)) & ~np.isnan(element)
    return np.asarray(found ^ bool(invert))


def intersect1d(ar1, ar2, assume_unique=False):
    """The values that are in both."""
    values = unique(ar1)
    return values[isin(values, ar2)].astype(np.result_type(values, np.asarray(ar2)))


def union1d(ar1, ar2):
    """The values that are in either."""
    return unique(np.concatenate((ar1, ar2), None))


def setdiff1d(ar1, ar2, assume_unique=False):
    """The values of the first that are not in the second."""
    values = np.ravel(ar1) if assume_unique else unique(ar1)
    return values[isin(values, ar2, invert=True)]


def setxor1d(ar1, ar2, assume_unique=False):
    """The values that are in exactly one."""
    return np.sort(np.append(setdiff1d(ar1, ar2), setdiff1d(ar2, ar1)))


def lexsort(keys, axis=-1):
    """The indices that sort by several keys, the last one first."""
    order = np.argsort(keys[0], axis)
    for key in keys[1:]:
        order = np.take_along_axis(order, np.take_along_axis(np.asarray(key), order, axis).argsort(axis), axis)
    return order


def partition(a, kth, axis=-1):
    """A copy with the kth element in its sorted place. It is sorted throughout."""
    ordered = np.sort(a, axis)
    ordered.take(kth, axis)
    return ordered


def argpartition(a, kth, axis=-1):
    """The indices that partition. They sort throughout."""
    order = np.argsort(a, axis)
    order.take(kth, axis)
    return order
