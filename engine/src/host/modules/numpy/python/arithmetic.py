import numpy as np


def round(a, decimals=0, out=None):
    """Rounds to a number of decimals, ties to even."""
    a = np.asarray(a)
    if a.dtype.kind == "c":
        rounded = a.copy()
        rounded.real, rounded.imag = round(a.real, decimals), round(a.imag, decimals)
        return np._deliver(rounded, out)
    if a.dtype.kind in "iu" and decimals >= 0:
        return np._deliver(a.copy(), out)
    scale = 10.0 ** abs(int(decimals))
    rounded = np.rint(a * scale) / scale if decimals > 0 else np.rint(a / scale) * scale
    return np._deliver(np.asarray(rounded, a.dtype), out)


def clip(a, a_min=None, a_max=None, out=None, *, min=None, max=None):
    """The values kept between two bounds."""
    result = a = np.asarray(a)
    if (a_min is not None or a_max is not None) and (min is not None or max is not None):
        np._warn_of_refusal("`min=` or `max=` beside `a_min` and `a_max`")
    low, high = min if a_min is None else a_min, max if a_max is None else a_max
    if a.dtype.kind in "iu":
        low = None if type(low) is int and low <= np.iinfo(a.dtype).min else low
        high = None if type(high) is int and high >= np.iinfo(a.dtype).max else high
    result = result if low is None else np.maximum(result, low)
    result = result if high is None else np.minimum(result, high)
    return np.minimum(result, result, out=out) if out is not None or result is a else result


def real(val):
    """The real parts."""
    return val.real if hasattr(val, "real") else np.asarray(val).real


def imag(val):
    """The imaginary parts."""
    return val.imag if hasattr(val, "imag") else np.asarray(val).imag


def angle(z, deg=False):
    """The angles of complex numbers."""
    angles = np.arctan2(imag(z), real(z))
    return angles * (180 / np.pi) if deg else angles


def divmod(x1, x2):
    """`(x1 // x2, x1 % x2)`."""
    return np.floor_divide(x1, x2), np.remainder(x1, x2)


def modf(x):
    """The fractional and the whole parts."""
    whole = np.trunc(np.copysign(x, x))
    return np.copysign(np.subtract(*np.where(np.isinf(whole), 0, [x, whole]), dtype=whole.dtype), whole), whole


def frexp(x):
    """Mantissas from 0.5 to 1, and exponents of 2."""
    x = np.copysign(x, x)
    ordinary = np.isfinite(x) & (x != 0)
    size = np.where(ordinary, abs(x), 0.5).astype(float)
    exponent = np.floor(np.log2(size)).astype(np.int32) + 1
    exponent -= np.ldexp(size, -exponent) < 0.5
    return np.ldexp(x, -exponent), exponent


def spacing(x):
    """The distance to the next float away from zero."""
    x = np.copysign(x, x)
    return (x.view(f"u{x.itemsize}") + 1).view(x.dtype) - x


def sinc(x):
    """`sin(pi x) / (pi x)`."""
    turned = np.pi * np.asarray(x)
    turned = np.where(turned == 0, np.finfo(turned.dtype).eps, turned)
    return np.sin(turned) / turned


def nan_to_num(x, copy=True, nan=0.0, posinf=None, neginf=None):
    """Numbers in place of NaN and the infinities."""
    x = np.array(x, copy=copy or None)
    for part in {"f": [x], "c": [x.real, x.imag]}.get(x.dtype.kind, []):
        masks, limits = (np.isnan(part), np.isposinf(part), np.isneginf(part)), np.finfo(part.dtype)
        fillers = nan, limits.max if posinf is None else posinf, limits.min if neginf is None else neginf
        for mask, filler in zip(masks, fillers):
            part[mask] = filler
    return x if x.ndim else x[()]


def diff(a, n=1, axis=-1, prepend=None, append=None):
    """The differences of neighbours along an axis."""
    if n == 0:
        return a
    a = np.asarray(a)
    if a.ndim == 0:
        raise ValueError("diff requires input that is at least one dimensional")
    if n < 0:
        raise ValueError(f"order must be non-negative but got {n}")
    axis = np._axis(axis, a.ndim)
    if prepend is not None or append is not None:
        end = a.shape[:axis] + (1,) + a.shape[axis + 1 :]
        parts = [part for part in (prepend, a, append) if part is not None]
        a = np.concatenate([part if np.ndim(part) else np.full(end, part) for part in parts], axis)
    before = (slice(None),) * axis
    for _ in range(n):
        later, earlier = a[before + (slice(1, None),)], a[before + (slice(-1),)]
        a = later != earlier if a.dtype == bool else later - earlier
    return a


def ediff1d(ary, to_end=None, to_begin=None):
    """The differences of neighbours in the flattened array."""
    steps = diff(np.ravel(ary))
    return np.concatenate([part for part in (to_begin, steps, to_end) if part is not None], None, dtype=steps.dtype)


def gradient(f, *varargs, axis=None):
    """Central differences along each axis, and one-sided ones at the ends."""
    f = np.asarray(f)
    f = f if f.dtype.kind in "fc" else f.astype(float)
    axes = np._axes(axis, f.ndim)
    spacings = varargs if len(varargs) == len(axes) else (varargs or (1.0,)) * len(axes)
    slopes = []
    for each, spacing in zip(axes, spacings, strict=True):
        if f.shape[each] < 2:
            raise ValueError("Shape of array too small to calculate a numerical gradient")
        slope = np.zeros_like(f)
        values, out = np.moveaxis(f, each, -1), np.moveaxis(slope, each, -1)
        gaps = diff(np.asarray(spacing, float)) if np.ndim(spacing) else spacing
        chords = diff(values) / gaps
        if np.ndim(spacing):
            out[..., 1:-1] = (chords[..., :-1] * gaps[1:] + chords[..., 1:] * gaps[:-1]) / (gaps[1:] + gaps[:-1])
        else:
            out[..., 1:-1] = (values[..., 2:] - values[..., :-2]) / (2.0 * spacing)
        out[..., 0], out[..., -1] = chords[..., 0], chords[..., -1]
        slopes.append(slope)
    return slopes[0] if len(slopes) == 1 else tuple(slopes)


def trapezoid(y, x=None, dx=1.0, axis=-1):
    """The integral by the trapezoid rule."""
    y = np.moveaxis(y, axis, -1)
    dx = np.moveaxis(np.array(dx, ndmin=y.ndim), axis, -1) if np.ndim(dx) else dx
    gaps = dx if x is None else diff(x if np.ndim(x) == 1 else np.moveaxis(x, axis, -1))
    return (gaps * (y[..., 1:] + y[..., :-1]) / 2.0).sum(-1)


def interp(x, xp, fp, left=None, right=None):
    """Linear interpolation between points whose `xp` rise."""
    x, xp, fp = np.asarray(x, float), np.asarray(xp, float), np.asarray(fp) * np.float64(1)
    if xp.shape != fp.shape:
        raise ValueError("fp and xp are not of the same length.")
    at = np.clip(xp.searchsorted(x, "right") - 1, 0, len(xp) - 1)
    after = np.minimum(at + 1, len(xp) - 1)
    with np.errstate(all="ignore"):
        slope = (fp[after] - fp[at]) / (xp[after] - xp[at])
        values = slope * (x - xp[at]) + fp[at]
        # An infinite value at one end gives NaN from that end only.
        values = np.where(np.isnan(values), slope * (x - xp[after]) + fp[after], values)
    values = np.where((x == xp[at]) | (fp[after] == fp[at]) & (x == x), fp[at], values)
    values = np.where(x < xp[0], fp[0] if left is None else left, values)
    return np.where(x > xp[-1], fp[-1] if right is None else right, values)[()]


def unwrap(p, *, axis=-1, period=2 * np.pi):
    """Removes jumps of more than half a period."""
    p = np.moveaxis(p, axis, -1)
    result, steps = p.astype(np.result_type(p, period)), diff(p) * 1.0
    result[..., 1:] = p[..., 1:] - np.cumsum(np.ceil(abs(steps) / period - 0.5) * np.sign(steps) * period, -1)
    return np.moveaxis(result, -1, axis)


def _running(accumulate, identity, x, axis, dtype, include_initial):
    if axis is None and np.ndim(x) > 1:
        raise ValueError("For arrays which have more than one dimension ``axis`` argument is required.")
    totals = accumulate(x, axis, dtype)
    widths = [(0, 0)] * totals.ndim
    widths[axis or 0] = (1, 0)
    return np.pad(totals, widths, constant_values=identity) if include_initial else totals


def cumulative_sum(x, *, axis=None, dtype=None, include_initial=False):
    """The running sum, from 0 if `include_initial`."""
    return _running(np.cumsum, 0, x, axis, dtype, include_initial)


def cumulative_prod(x, *, axis=None, dtype=None, include_initial=False):
    """The running product, from 1 if `include_initial`."""
    return _running(np.cumprod, 1, x, axis, dtype, include_initial)


def _reduce_at(ufunc, array, indices, axis):
    array, starts = np.moveaxis(array, axis, 0), np.asarray(indices).tolist()
    stops = starts[1:] + [len(array)]
    if not all(0 <= start < len(array) for start in starts):
        raise IndexError(f"an index is out-of-bounds in {ufunc.__name__}.reduceat [0, {len(array)})")
    return np.stack([ufunc.reduce(array[start : max(stop, start + 1)]) for start, stop in zip(starts, stops)], axis)


def polyval(p, x):
    """A polynomial, highest power first, at `x`."""
    x = np.asarray(x)
    total = np.zeros_like(x)
    for coefficient in np.asarray(p):
        total = total * x + coefficient
    return total


def polyfit(x, y, deg):
    """The coefficients of the least-squares polynomial, highest power first."""
    powers = np.vander(np.asarray(x, float), deg + 1)
    scale = np.linalg.norm(powers, axis=0)
    return (np.linalg.lstsq(powers / scale, y)[0].T / scale).T


def polyder(p):
    """The coefficients of a polynomial's derivative."""
    return np.asarray(p)[:-1] * np.arange(len(p) - 1, 0, -1)


def roots(p):
    """The roots of a polynomial, in no set order."""
    p = np.trim_zeros(np.asarray(p) * 1.0, "f")
    if len(p) < 2:
        return np.zeros(0)
    companion = np.eye(len(p) - 1, k=-1, dtype=p.dtype)
    companion[0] = -p[1:] / p[0]
    return np.linalg.eigvals(companion)


def _cosine_window(M, *weights):
    M = float(M)
    turns = np.pi * np.arange(1 - M, M, 2) / max(M - 1, 1)
    return sum(weight * np.cos(number * turns) for number, weight in enumerate(weights))


def hanning(M):
    """The Hann window."""
    return _cosine_window(M, 0.5, 0.5)


def hamming(M):
    """The Hamming window."""
    return _cosine_window(M, 0.54, 0.46)


def blackman(M):
    """The Blackman window."""
    return _cosine_window(M, 0.42, 0.5, 0.08)
