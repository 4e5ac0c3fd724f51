import math
import warnings

import numpy as np


def _count(a, axis, keepdims, where):
    if where is None or where is True:
        return math.prod(a.shape[each] for each in np._axes(axis, a.ndim))
    return np.broadcast_to(where, a.shape).sum(axis, keepdims=keepdims)


def _divided(total, count):
    return (total / np.asarray(count, float)).astype(total.dtype)


def mean(a, axis=None, dtype=None, out=None, keepdims=False, *, where=None):
    """The arithmetic mean."""
    given, a = a, np.asarray(a)
    count = _count(a, axis, keepdims, where)
    if not np.all(count):
        warnings.warn("Mean of empty slice", RuntimeWarning)
    if dtype is None and a.dtype == np.float16:
        return np._deliver(mean(a, axis, np.float32, None, keepdims, where=where).astype(a.dtype), out)
    dtype = float if dtype is None and a.dtype.kind in "biu" else dtype
    return np._like(given, np._deliver(_divided(a.sum(axis, dtype, keepdims=keepdims, where=where), count), out), axis)


def var(a, axis=None, dtype=None, out=None, ddof=0, keepdims=False, *, where=None, correction=None):
    """The variance."""
    if ddof and correction is not None:
        np._warn_of_refusal("`ddof=` beside `correction=`")
    given, a = a, np.asarray(a)
    count = np.maximum(_count(a, axis, keepdims, where) - (ddof if correction is None else correction), 0)
    if not np.all(count):
        warnings.warn("Degrees of freedom <= 0 for slice", RuntimeWarning)
    spread = a - mean(a, axis, dtype, keepdims=True, where=where)
    squares = spread.real**2 + spread.imag**2 if spread.dtype.kind == "c" else spread * spread
    result = _divided(squares.sum(axis, dtype, keepdims=keepdims, where=where), count)
    return np._like(given, np._deliver(result, out), axis)


def std(a, axis=None, dtype=None, out=None, ddof=0, keepdims=False, *, where=None, correction=None):
    """The standard deviation."""
    variance = var(a, axis, dtype, None, ddof, keepdims, where=where, correction=correction)
    return np._like(a, np._deliver(np.sqrt(variance).astype(variance.dtype), out))


def average(a, axis=None, weights=None, returned=False, *, keepdims=False):
    """The weighted mean."""
    a = np.asarray(a)
    if weights is None:
        result = mean(a, axis, keepdims=keepdims)
        return (result, np.full_like(result, a.size / result.size)[()]) if returned else result
    weights = np.asarray(weights)
    if weights.shape != a.shape:
        if axis is None:
            raise TypeError("Axis must be specified when shapes of a and weights differ.")
        axes = np._axes(axis, a.ndim)
        if weights.shape != tuple(a.shape[each] for each in axes):
            raise ValueError("Shape of weights must be consistent with shape of a along specified axis.")
        weights = np.moveaxis(np.array(weights, ndmin=a.ndim), range(-len(axes), 0), axes)
    dtype = np.result_type(a, weights, float if a.dtype.kind in "biu" else a)
    total = np.broadcast_to(weights, a.shape).sum(axis, dtype, keepdims=keepdims)
    if np.any(total == 0):
        raise ZeroDivisionError("Weights sum to zero, can't be normalized")
    result = np.multiply(a, weights, dtype=dtype).sum(axis, keepdims=keepdims) / total
    return (result, total) if returned else result


def ptp(a, axis=None, out=None, keepdims=False):
    """The greatest value less the least."""
    return np._like(a, np.subtract(np.max(a, axis, keepdims=keepdims), np.min(a, axis, keepdims=keepdims), out=out))


def _from_sorted(statistic, a, axis, keepdims, skip_nan):
    """Gives `statistic` the sorted values along a first axis, and how many of them count."""
    a = np.asarray(a)
    axes = np._axes(axis, a.ndim)
    moved = np.moveaxis(a, axes, range(len(axes)))
    ordered = np.sort(moved.reshape((_count(a, axes, False, None),) + moved.shape[len(axes) :]), 0)
    if not len(ordered):
        ordered = np.full((1,) + ordered.shape[1:], np.nan, np.result_type(a, 1.0))
    count = np.maximum(np.count_nonzero(~np.isnan(ordered), 0), 1)
    result = statistic(ordered, count)
    if a.dtype.kind == "f" and not skip_nan:
        result = np.where(np.isnan(ordered[-1]), np.nan, result)
    if keepdims:
        result = np.expand_dims(result, [each - a.ndim for each in axes])
    return np.asarray(result)[()]


def _ranked(ordered, rank):
    return ordered[(rank,) + np.indices(ordered.shape[1:], sparse=True)]


def _middle(ordered, count):
    low, high = _ranked(ordered, (count - 1) // 2), _ranked(ordered, count // 2)
    with np.errstate(over="ignore"):
        return np.where(count % 2, low, mean([low, high], 0))


def median(a, axis=None, *, keepdims=False):
    """The middle value."""
    return _from_sorted(_middle, a, axis, keepdims, False)


def nanmedian(a, axis=None, *, keepdims=False):
    """`median` without the NaNs."""
    return _from_sorted(_middle, a, axis, keepdims, True)


def _quantiles(q, method):
    picks = {"lower": np.floor, "higher": np.ceil, "nearest": np.rint}
    if method not in ("linear", "midpoint", *picks):
        raise np._unsupported(f"the quantile method {method!r}", "use linear, lower, higher, nearest or midpoint")
    if not np.all(np.greater_equal(q, 0) & np.less_equal(q, 1)):
        raise ValueError("Quantiles must be in the range [0, 1]")
    if method == "linear" and np.asarray(q).dtype.kind in "biu":
        method = "lower"

    def statistic(ordered, count):
        place = np.multiply.outer(np.asarray(q, float), count - 1)
        if method in picks:
            return _ranked(ordered, picks[method](place).astype(int))
        low, high = _ranked(ordered, np.floor(place).astype(int)), _ranked(ordered, np.ceil(place).astype(int))
        share = np.asarray(0.5 if method == "midpoint" else place % 1, np.result_type(ordered, q, 1.0))
        return np.where(share < 0.5, low + (high - low) * share, high - (high - low) * (1 - share))

    return statistic


def _fraction(percent):
    if not np.all(np.greater_equal(percent, 0) & np.less_equal(percent, 100)):
        raise ValueError("Percentiles must be in the range [0, 100]")
    return percent / 100 if np.isscalar(percent) else np.divide(percent, 100)


def quantile(a, q, axis=None, *, method="linear", keepdims=False):
    """The value below which a fraction `q` lies."""
    return _from_sorted(_quantiles(q, method), a, axis, keepdims, False)


def nanquantile(a, q, axis=None, *, method="linear", keepdims=False):
    """`quantile` without the NaNs."""
    return _from_sorted(_quantiles(q, method), a, axis, keepdims, True)


def percentile(a, q, axis=None, *, method="linear", keepdims=False):
    """The value below which `q` percent lie."""
    return quantile(a, _fraction(q), axis, method=method, keepdims=keepdims)


def nanpercentile(a, q, axis=None, *, method="linear", keepdims=False):
    """`percentile` without the NaNs."""
    return nanquantile(a, _fraction(q), axis, method=method, keepdims=keepdims)


def _without_nan(a, filler):
    a = np.asarray(a)
    return np.where(np.isnan(a), filler, a) if a.dtype.kind in "fc" else a


def nansum(a, axis=None, dtype=None, out=None, keepdims=False):
    """`sum` without the NaNs."""
    return _without_nan(a, 0).sum(axis, dtype, out, keepdims)


def nanprod(a, axis=None, dtype=None, out=None, keepdims=False):
    """`prod` without the NaNs."""
    return _without_nan(a, 1).prod(axis, dtype, out, keepdims)


def nancumsum(a, axis=None, dtype=None, out=None):
    """`cumsum` without the NaNs."""
    return _without_nan(a, 0).cumsum(axis, dtype, out)


def nanmean(a, axis=None, dtype=None, out=None, keepdims=False):
    """`mean` without the NaNs."""
    return mean(a, axis, dtype, out, keepdims, where=~np.isnan(a))


def nanvar(a, axis=None, dtype=None, out=None, ddof=0, keepdims=False):
    """`var` without the NaNs."""
    known = ~np.isnan(np.asarray(a))
    result = var(a, axis, dtype, None, ddof, keepdims, where=known)
    if np.asarray(a).dtype.kind in "fc":
        result = np.where(known.sum(axis, keepdims=keepdims) > ddof, result, np.nan)
    return np._deliver(result, out)


def nanstd(a, axis=None, dtype=None, out=None, ddof=0, keepdims=False):
    """`std` without the NaNs."""
    return np._deliver(np.sqrt(nanvar(a, axis, dtype, None, ddof, keepdims)), out)


def nanmin(a, axis=None, out=None, keepdims=False):
    """`min` without the NaNs."""
    return np.fmin.reduce(a, axis, None, out, keepdims)


def nanmax(a, axis=None, out=None, keepdims=False):
    """`max` without the NaNs."""
    return np.fmax.reduce(a, axis, None, out, keepdims)


def _with_a_number(a, axis):
    if np.isnan(a).all(axis).any():
        raise ValueError("All-NaN slice encountered")
    return a


def nanargmin(a, axis=None, *, keepdims=False):
    """`argmin` without the NaNs."""
    return _without_nan(_with_a_number(a, axis), np.inf).argmin(axis, keepdims=keepdims)


def nanargmax(a, axis=None, *, keepdims=False):
    """`argmax` without the NaNs."""
    return _without_nan(_with_a_number(a, axis), -np.inf).argmax(axis, keepdims=keepdims)


def cov(m, y=None, rowvar=True, bias=False, ddof=None):
    """The covariance matrix of variables, a row each."""
    parts = [part if rowvar or np.ndim(part) < 2 else np.transpose(part) for part in ([m] if y is None else [m, y])]
    rows = np.vstack(parts) * np.float64(1)
    if rows.ndim > 2:
        raise ValueError("m has more than 2 dimensions")
    rows -= mean(rows, 1, keepdims=True)
    freedom = max(rows.shape[1] - (int(not bias) if ddof is None else ddof), 0)
    return (rows @ rows.T.conj() * np.divide(1, freedom)).squeeze()


def corrcoef(x, y=None, rowvar=True):
    """Pearson's correlation coefficients."""
    products = cov(x, y, rowvar)
    if not products.ndim:
        return products / products
    spread = np.sqrt(products.diagonal().real)
    return (products / spread[:, None] / spread).clip(-1, 1)
