import math

import numpy as np


def _bin_count(rule, a, span):
    if not a.size:
        return 1
    is_whole, a = a.dtype.kind in "biu", a * 1.0
    widths = {"sqrt": np.ptp(a) / math.sqrt(a.size), "sturges": np.ptp(a) / (math.log2(a.size) + 1)}
    widths["rice"] = np.ptp(a) / (2 * a.size ** (1 / 3))
    widths["scott"] = (24 * math.sqrt(math.pi) / a.size) ** (1 / 3) * np.std(a)
    widths["fd"] = 2 * np.subtract(*np.percentile(a, [75, 25])) * a.size ** (-1 / 3)
    widths["auto"] = min(max(widths["fd"], widths["sqrt"] / 2), widths["sturges"])
    if rule not in widths:
        raise np._unsupported(f"the binning rule {rule!r}", f"use a number, or one of {', '.join(widths)}")
    width = max(widths[rule], 1) if is_whole and widths[rule] else widths[rule]
    return math.ceil(span / width) if width else 1


def histogram_bin_edges(a, bins=10, range=None):
    """The edges that `histogram` would use."""
    a = np.ravel(a)
    if not isinstance(bins, str) and np.ndim(bins):
        if np.any(np.diff(np.asarray(bins, float)) < 0):
            raise ValueError("`bins` must increase monotonically, when an array")
        return np.asarray(bins)
    low, high = range if range is not None else (a.min(), a.max()) if a.size else (0, 1)
    if not np.isfinite([low, high]).all():
        raise ValueError(f"{'autodetected' if range is None else 'supplied'} range of [{low}, {high}] is not finite")
    if low > high:
        raise ValueError("max must be larger than min in range parameter.")
    if low == high:
        low, high = low - 0.5, high + 0.5
    if isinstance(bins, str):
        bins = _bin_count(bins, a[(a >= low) & (a <= high)], float(high) - float(low))
    if np._index(bins) < 1:
        raise ValueError("`bins` must be positive, when an integer")
    return np.linspace(low, high, bins + 1, dtype=np.result_type(low, high, a, 1.0))


def _bin_numbers(values, edges):
    """From 1; 0 and `len(edges)` are outside. The last bin holds its right edge."""
    return edges.searchsorted(values, "right") - (values == edges[-1])


def histogram(a, bins=10, range=None, density=None, weights=None):
    """How many values fall in each bin, and the bins' edges."""
    edges = histogram_bin_edges(a, bins, range)
    if weights is not None and np.shape(weights) != np.shape(a):
        np._warn_of_refusal("weights of another shape than the values")
    weights = None if weights is None else np.ravel(weights)
    counts = np.bincount(_bin_numbers(np.ravel(a), edges), weights, len(edges) + 1)[1:-1]
    counts = counts.astype(int if weights is None else weights.dtype)
    return counts / np.diff(edges).astype(float) / counts.sum() if density else counts, edges


def histogram2d(x, y, bins=10, range=None, density=None, weights=None):
    """How many points fall in each cell, and the edges along x and y."""
    bins = bins if np.iterable(bins) and len(bins) == 2 else (bins, bins)
    x, y = np.asarray(x), np.asarray(y)
    across, down = map(histogram_bin_edges, (x, y), bins, (None, None) if range is None else range)
    cells = _bin_numbers(x, across) * (len(down) + 1) + _bin_numbers(y, down)
    counts = np.bincount(cells, weights, (len(across) + 1) * (len(down) + 1)).reshape(len(across) + 1, -1)
    counts = counts[1:-1, 1:-1].astype(float)
    return counts / np.outer(np.diff(across), np.diff(down)) / counts.sum() if density else counts, across, down


def digitize(x, bins, right=False):
    """The number of the bin that each value falls in."""
    bins, side = np.asarray(bins), "left" if right else "right"
    if np.all(bins[1:] >= bins[:-1]):
        return bins.searchsorted(x, side)
    if np.all(bins[1:] <= bins[:-1]):
        return len(bins) - bins[::-1].searchsorted(x, side)
    raise ValueError("bins must be monotonically increasing or decreasing")
