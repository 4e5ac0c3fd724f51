import math

import matplotlib.pyplot as plt
import numpy as np

# A filled contour is an image with at least this many cells along each axis.
_CELLS = 400


def _even(places, axis, count):
    places = np.asarray(places, float)
    places = places.take(0, axis) if places.ndim == 2 else places
    gaps = np.diff(places)
    if len(places) != count or not gaps[0] or not np.allclose(gaps, gaps[0], 1e-3, 0):
        raise np._unsupported("an uneven or transposed mesh", "make `x` and `y` with `np.meshgrid` and `np.linspace`")
    return places


def _round_levels(low, high, count):
    least = (high - low or 1) / (count + 1)
    unit = 10 ** math.floor(math.log10(least))
    step = next(unit * factor for factor in (1, 2, 2.5, 5, 10) if unit * factor >= least)
    first = math.floor(low / step)
    return np.arange(first, max(math.ceil(high / step), first + 1) + 1) * step


def _surface(args, levels):
    """The x, y, z and levels of a call of `contour`."""
    count = 1 if len(args) < 3 else 3
    z, levels = np.asarray(args[count - 1], float), args[count] if len(args) > count else levels
    if z.ndim != 2 or min(z.shape) < 2:
        raise TypeError(f"Input z must be at least a (2, 2) shaped array, but has shape {z.shape}")
    rows, columns = z.shape
    x, y = args[:2] if count == 3 else (range(columns), range(rows))
    plt._check_parts(len(levels) if np.iterable(levels) else levels or 0, "levels")
    if levels is None or np.ndim(levels) == 0:
        known = z[np.isfinite(z)]
        levels = _round_levels(*((known.min(), known.max()) if known.size else (0, 1)), levels or 7)
    return _even(x, 0, columns), _even(y, 1, rows), z, np.asarray(levels, float)


def _refined(z):
    """`z` at the centres of at least `_CELLS` rows, by linear interpolation."""
    count = max(_CELLS, len(z))
    rows, shares = np.divmod((np.arange(count) + 0.5) / count * (len(z) - 1), 1)
    rows, shares = rows.astype(int), shares[:, None]
    return z[rows] * (1 - shares) + z[rows + 1] * shares


def _fill_contours(axes, *args, levels=None, vmin=None, vmax=None, extend="neither", **style):
    x, y, z, levels = _surface(args, levels)
    fine, middles = _refined(_refined(z).T).T, (levels[:-1] + levels[1:]) / 2
    shown = middles[np.searchsorted(levels[1:-1], fine)]
    low = -np.inf if extend in ("min", "both") else levels[0] - 1e-9 * np.ptp(levels)
    high = np.inf if extend in ("max", "both") else levels[-1] + 1e-9 * np.ptp(levels)
    shown = np.where((fine >= low) & (fine <= high), shown, np.nan)
    style |= {"vmin": levels[0] if vmin is None else vmin, "vmax": levels[-1] if vmax is None else vmax}
    return axes.imshow(shown, aspect="auto", origin="lower", extent=[x[0], x[-1], y[0], y[-1]], **style)


def _crossings(x, y, z, level):
    """The segments in which the surface, cut into triangles, meets the level: [segment, end, coordinate]."""
    points = np.stack([*np.meshgrid(x, y), z - level], -1)
    corners = [points[:-1, :-1], points[:-1, 1:], points[1:, 1:], points[1:, :-1]]
    halves = [np.stack(half, 2).reshape(-1, 3, 3) for half in (corners[:3], [corners[0], *corners[2:]])]
    starts = np.concatenate(halves)
    starts = starts[np.isfinite(starts[..., 2]).all(1)]
    ends = np.roll(starts, 1, 1)
    # The level crosses two sides of a triangle, or none.
    crossed = (starts[..., 2] > 0) != (ends[..., 2] > 0)
    starts, ends = starts[crossed], ends[crossed]
    shares = starts[:, 2:] / (starts[:, 2:] - ends[:, 2:])
    return (starts + shares * (ends - starts))[:, :2].reshape(-1, 2, 2)


def _draw_contours(axes, *args, levels=None, colors=None, cmap=None, **style):
    x, y, z, levels = _surface(args, levels)
    key = plt._Mapped()
    key.map_colours(levels, cmap, None, None, None)
    for at, level in enumerate(levels):
        if colors is None:
            colour = key.cmap(key.norm(level))
        else:
            colour = colors if isinstance(colors, str) else colors[at % len(colors)]
        segments = _crossings(x, y, z, level)
        if len(segments):
            axes._segments(*segments.reshape(-1, 4).T, style | {"color": colour})
    for axis, ends in ((axes.xaxis, [x[0], x[-1]]), (axes.yaxis, [y[0], y[-1]])):
        axis.include(ends)
        axis.sticky += ends
    axes.figure._mapped = axes.figure._mapped or key
    return key
