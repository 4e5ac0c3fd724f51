import matplotlib.pyplot as plt
import numpy as np


class Axes:
    """One plot of a figure."""

    transAxes = "axes"

    def __init__(self, figure, cell):
        self.figure, self._cell, self._on_right, self._twins, self._bar = figure, cell, False, [], None
        self.clear()

    def clear(self):
        self.xaxis, self.yaxis = plt._Axis(), plt._Axis()
        self._artists, self._title, self._legend, self._colours_used = [], "", None, 0
        self._framed, self._aspect = True, "auto"

    def _coloured(self, given):
        style = plt._style(given)
        if "color" not in style:
            style["color"] = f"C{self._colours_used % 10}"
            self._colours_used += 1
        return style

    def _add(self, artist, x=(), y=()):
        self._artists.append(artist)
        self.xaxis.include(x)
        self.yaxis.include(y)
        return artist

    def plot(self, *args, **style):
        args, lines = list(args), []
        while args:
            data = [args.pop(0) for _ in range(2 if len(args) > 1 and not isinstance(args[1], str) else 1)]
            given = plt._parse_format(args.pop(0) if args and isinstance(args[0], str) else "") | style
            y = self.yaxis.numbers(data[-1])
            x = self.xaxis.numbers(data[0] if len(data) == 2 else np.arange(len(y)))
            if len(x) != len(y):
                raise ValueError(f"x and y must have same first dimension, but have shapes {x.shape} and {y.shape}")
            if max(x.ndim, y.ndim) > 2:
                raise ValueError(f"x and y can be no greater than 2D, but have shapes {x.shape} and {y.shape}")
            plt._check_parts(max(x.shape[1:] + y.shape[1:], default=1), "lines")
            for pair in zip(*np.broadcast_arrays(*np.atleast_2d(x.T, y.T))):
                lines.append(self._add(plt._Line(*pair, self._coloured(given)), *pair))
        return lines

    def semilogx(self, *args, base=10, **style):
        self.set_xscale("log", base=base)
        return self.plot(*args, **style)

    def semilogy(self, *args, base=10, **style):
        self.set_yscale("log", base=base)
        return self.plot(*args, **style)

    def loglog(self, *args, base=10, **style):
        self.set_xscale("log", base=base)
        return self.semilogy(*args, base=base, **style)

    def step(self, x, y, *args, where="pre", **style):
        x = np.asarray(x, float)
        joints = {"pre": x[:-1], "post": x[1:], "mid": (x[:-1] + x[1:]) / 2}[where]
        return self.plot(np.concatenate([x[:1], joints.repeat(2), x[-1:]]), np.repeat(y, 2), *args, **style)

    def _segments(self, x0, y0, x1, y1, style):
        x0, y0, x1, y1, gap = np.broadcast_arrays(*np.atleast_1d(x0, y0, x1, y1), np.nan)
        x, y = np.stack([x0, x1, gap], 1).ravel(), np.stack([y0, y1, gap], 1).ravel()
        return self._add(plt._Line(x, y, plt._style(style, color="C0")), x, y)

    def hlines(self, y, xmin, xmax, **style):
        return self._segments(xmin, y, xmax, y, style)

    def vlines(self, x, ymin, ymax, **style):
        return self._segments(x, ymin, x, ymax, style)

    def _error_bars(self, x, y, xerr, yerr, colour):
        if xerr is not None:
            below, above = np.broadcast_to(xerr, (2, len(x)))
            self.hlines(y, x - below, x + above, color=colour)
        if yerr is not None:
            below, above = np.broadcast_to(yerr, (2, len(x)))
            self.vlines(x, y - below, y + above, color=colour)

    def errorbar(self, x, y, yerr=None, xerr=None, fmt="", **style):
        (line,) = self.plot(x, y, fmt, **style)
        self._error_bars(line.x, line.y, xerr, yerr, style.get("ecolor", line.get_color()))
        return line

    def axhline(self, y=0, xmin=0, xmax=1, **style):
        return self._add(plt._Line(np.array([xmin, xmax]), [y, y], plt._style(style, color="C0"), "x"), y=y)

    def axvline(self, x=0, ymin=0, ymax=1, **style):
        return self._add(plt._Line([x, x], np.array([ymin, ymax]), plt._style(style, color="C0"), "y"), x=x)

    def scatter(self, x, y, s=36, c=None, marker="o", cmap=None, norm=None, vmin=None, vmax=None, **style):
        x, y = self.xaxis.numbers(x).ravel(), self.yaxis.numbers(y).ravel()
        if len(x) != len(y):
            raise ValueError("x and y must be the same size")
        mapped = c is not None and not isinstance(c, str) and not isinstance(c[0], str) and np.size(c) == len(x)
        style = self._coloured({"color": "C0" if mapped else c, "marker": marker} | style)
        dots = plt._Dots(x, y, np.broadcast_to(np.ravel(s), x.shape), np.array(c).ravel() if mapped else None, style)
        if mapped:
            dots.map_colours(dots.values, cmap, norm, vmin, vmax)
            self.figure._mapped = dots
        return self._add(dots, x, y)

    def _bars(self, along, up, places, lengths, width, base, align, style):
        places, lengths = along.numbers(places), up.numbers(lengths)
        low = places - {"center": 0.5, "edge": 0}[align] * np.asarray(width)
        low, base, high, top = np.broadcast_arrays(low, base, low + width, base + lengths)
        if "tick_label" in style:
            along.set_ticks(places, style.pop("tick_label"))
        errors = style.pop("xerr", None), style.pop("yerr", None)
        up.sticky += base.tolist()
        upright = along is self.xaxis
        edges = (low, base, high, top) if upright else (base, low, top, high)
        self._error_bars(*((low + high) / 2, top)[:: 1 if upright else -1], *errors, "k")
        return self._add(plt._Bars(*edges, self._coloured(style)), edges[::2], edges[1::2])

    def bar(self, x, height, width=0.8, bottom=0, *, align="center", **style):
        return self._bars(self.xaxis, self.yaxis, x, height, width, bottom, align, style)

    def barh(self, y, width, height=0.8, left=0, *, align="center", **style):
        return self._bars(self.yaxis, self.xaxis, y, width, height, left, align, style)

    def hist(self, x, bins=10, range=None, density=False, weights=None, cumulative=False, *, log=False, **style):
        x, outline = np.asarray(x, float), style.pop("histtype", "bar") == "step"
        if x.ndim > 1 and x.size != len(x):
            raise np._unsupported("a histogram of several data sets", "pass `x.ravel()`, or call `hist` for each set")
        plt._check_parts(len(bins) - 1 if np.iterable(bins) else bins, "bins")
        known = ~np.isnan(x)
        weights = None if weights is None else np.asarray(weights)[known]
        counts, edges = np.histogram(x[known], bins, range, density, weights)
        counts = counts.astype(float)
        if cumulative:
            counts = (counts * np.diff(edges) if density else counts)[:: int(cumulative)].cumsum()[:: int(cumulative)]
        if log:
            self.set_yscale("log")
        if outline:
            return counts, edges, self.plot(edges.repeat(2), np.pad(counts.repeat(2), 1), **style)
        return counts, edges, self.bar(edges[:-1], counts, np.diff(edges), align="edge", **style)

    def fill_between(self, x, y1, y2=0, where=True, **style):
        x, low, high = np.broadcast_arrays(self.xaxis.numbers(x), np.where(where, y1, np.nan), np.array(y2, float))
        return self._add(plt._Band(x, low, high, self._coloured(style)), x, [low, high])

    def imshow(self, X, cmap=None, norm=None, *, aspect="equal", vmin=None, vmax=None, origin="upper", **style):
        extent = style.pop("extent", None)
        image = plt._Image(X, None, plt._style(style))
        image.map_colours(image.data if image.data.ndim == 2 else [0, 1], cmap, norm, vmin, vmax)
        rows, columns = image.data.shape[:2]
        upwards = {"upper": -1, "lower": 1}[origin]
        left, right, bottom, top = (-0.5, columns - 0.5, *(-0.5, rows - 0.5)[::upwards]) if extent is None else extent
        image.extent = [left, right, *(bottom, top)[::upwards]]
        for axis, ends in ((self.xaxis, [left, right]), (self.yaxis, [bottom, top])):
            axis.sticky += ends
            axis.view["inverted"] = ends[0] > ends[1]
        self._aspect, self.figure._mapped = aspect, image
        return self._add(image, [left, right], [bottom, top])

    def pcolormesh(self, *args, shading=None, **style):
        extent = []
        for places, count, axis in zip(args[:-1], np.shape(args[-1])[::-1], (0, 1)):
            places = np.asarray(places, float)
            places = places.take(0, axis) if places.ndim == 2 else places
            gaps = np.diff(places)
            if len(places) not in (count, count + 1) or not np.allclose(gaps, gaps[0], 1e-3, 0):
                raise np._unsupported("an uneven mesh", "use `scatter`, with the values as `c`")
            reach = gaps[0] / 2 if len(places) == count else 0
            extent += [places[0] - reach, places[-1] + reach]
        extent = extent or [0, np.shape(args[-1])[1], 0, len(args[-1])]
        return self.imshow(args[-1], aspect="auto", origin="lower", extent=extent, **style)

    def contourf(self, *args, **style):
        return plt._fill_contours(self, *args, **style)

    def contour(self, *args, **style):
        return plt._draw_contours(self, *args, **style)

    def text(self, x, y, s, transform=None, **style):
        x, y = self.xaxis.numbers(x), self.yaxis.numbers(y)
        return self._add(plt._Text(x, y, s, transform == self.transAxes, plt._style(style, color="k")))

    def annotate(self, text, xy, xytext=None, textcoords="data", **style):
        return self.text(*(xy if xytext is None or textcoords != "data" else xytext), text, **style)

    def legend(self, *args, handles=None, labels=None, loc="best", title="", **style):
        handles, labels = args if len(args) == 2 else (handles, args[0] if args else labels)
        handles = handles or [artist for artist in self._artists if artist.kind not in ("text", "image")]
        entries = zip(handles, labels or [handle.get_label() for handle in handles])
        self._legend = [entry for entry in entries if entry[1] is not None and str(entry[1])[:1] != "_"], loc, title

    def grid(self, visible=True, which="major", axis="both", **style):
        for each in {"x": [self.xaxis], "y": [self.yaxis], "both": [self.xaxis, self.yaxis]}[axis]:
            each.grid = bool(visible)

    def axis(self, arg=None):
        if np.isscalar(arg) and arg in ("on", "off", True, False):
            self._framed = arg in ("on", True)
        elif isinstance(arg, str):
            self._aspect = "auto" if arg in ("auto", "tight") else "equal"
        elif arg is not None:
            self.set(xlim=arg[:2], ylim=arg[2:])
        return self.get_xlim() + self.get_ylim()

    def twinx(self):
        twin = Axes(self.figure, self._cell)
        twin.xaxis.share(self.xaxis)
        twin.xaxis.visible, twin._on_right = False, True
        self._twins.append(twin)
        return self.figure.sca(twin)

    def set(self, **properties):
        for name, value in properties.items():
            getattr(self, f"set_{name}")(value)

    def set_title(self, label, **style):
        self._title = label

    def set_xlabel(self, xlabel, **style):
        self.xaxis.label = xlabel

    def set_ylabel(self, ylabel, **style):
        self.yaxis.label = ylabel

    def set_xlim(self, left=None, right=None):
        return self.xaxis.set_limits(left, right)

    def set_ylim(self, bottom=None, top=None):
        return self.yaxis.set_limits(bottom, top)

    def set_aspect(self, aspect, adjustable=None):
        self._aspect = aspect

    def set_axis_off(self):
        self._framed = False

    def tick_params(self, axis="both", rotation=0, labelrotation=0, **style):
        self.xaxis.turned |= axis != "y" and bool(rotation or labelrotation)

    def get_figure(self):
        return self.figure

    def __getattr__(self, name):
        for letter, axis in (("x", self.xaxis), ("y", self.yaxis)):
            forwarded = {f"get_{letter}lim": axis.limits, f"invert_{letter}axis": axis.invert}
            forwarded |= {
                f"set_{letter}{part}": getattr(axis, f"set_{part}") for part in ("scale", "ticks", "ticklabels")
            }
            if name in forwarded:
                return forwarded[name]
            if name == f"get_{letter}axis":
                return lambda axis=axis: axis
        if name.startswith("_") or name == "shape":
            raise AttributeError(name)
        raise np._unsupported(f"`Axes.{name}`", "`plot`, `scatter`, `bar`, `hist` and `imshow` are the main plots here")

    cla = clear
    matshow = imshow
    pcolor = pcolormesh


class _Grid:
    """Several `Axes`, indexed like an array."""

    def __init__(self, axes, numbers):
        self._axes, self._numbers, self.shape, self.size = axes, numbers, numbers.shape, numbers.size

    def __len__(self):
        return len(self._numbers)

    def __getitem__(self, key):
        picked = self._numbers[key]
        return _Grid(self._axes, picked) if picked.ndim else self._axes[picked]

    def __iter__(self):
        return (self[at] for at in range(len(self)))

    def reshape(self, *shape):
        return _Grid(self._axes, self._numbers.reshape(*shape))

    def ravel(self):
        return self.reshape(-1)

    def tolist(self):
        return [item.tolist() if isinstance(item, _Grid) else item for item in self]

    flatten = ravel
    flat = property(ravel)
