import matplotlib.pyplot as plt
import numpy as np
from matplotlib import cm, colors

_PIXELS_PER_POINT = 100 / 72
_DASHES = {"-": (), "--": (3.7, 1.6), "-.": (6.4, 1.6, 1, 1.6), ":": (1, 1.65)}
_LINE_NAMES = {"solid": "-", "dashed": "--", "dashdot": "-.", "dotted": ":", "None": "", "none": "", " ": ""}
_SHORT_NAMES = {"c": "color", "ls": "linestyle", "lw": "linewidth", "ms": "markersize", "ec": "edgecolor"}
_SHORT_NAMES |= {"facecolor": "color", "fc": "color", "colors": "color", "linestyles": "linestyle"}
_SHORT_NAMES |= {"horizontalalignment": "ha", "verticalalignment": "va"}
_OBEYED = "label color alpha linestyle linewidth marker markersize edgecolor ha va rotation"
# These change how a plot looks, not what it says.
_PASSED_OVER = """
    zorder fontsize size fontweight weight fontfamily family fontdict fontname fontstyle style bbox interpolation
    markerfacecolor markeredgecolor markeredgewidth mfc mec mew markevery fillstyle edgecolors linewidths hatch capsize
    ecolor elinewidth antialiased rasterized clip_on picker animated arrowprops rwidth pad labelpad loc y
"""


def _style(given, **defaults):
    style = defaults | {_SHORT_NAMES.get(name, name): value for name, value in given.items() if value is not None}
    for name in style:
        if name not in _OBEYED.split() + _PASSED_OVER.split():
            raise np._unsupported(f"the plot option `{name}`", "leave it out")
    return style


def _parse_format(text):
    """The style that a format such as 'ro--' stands for."""
    line = next((line for line in ("--", "-.", "-", ":") if line in text), "")
    rest = text.replace(line, "", 1)
    style = {}
    if len(rest) > 2 or rest[:1] == "C":
        style["color"], rest = (rest[:2], rest[2:]) if rest[0] == "C" else (rest, "")
    for letter in rest:
        if letter not in "bgrcmykw.,ov^<>1234sp*hH+xXDd|_P8":
            raise ValueError(f"{text!r} is not a valid format string (unrecognized character {letter!r})")
        style["color" if letter in "bgrcmykw" else "marker"] = letter
    return style | ({"linestyle": line} if line or "marker" in style else {})


def _colours(style):
    given = style["color"]
    several = not isinstance(given, str) and np.iterable(given[0])
    return [colors.to_rgba(each, style.get("alpha")) for each in (given if several else [given])]


class _Artist:
    def set_label(self, label):
        self.style["label"] = label

    def get_label(self):
        return self.style.get("label")

    def set_color(self, color):
        self.style["color"] = color

    def get_color(self):
        return self.style["color"]

    def draw_key(self, canvas, x, y):
        canvas.boxes([x, y - 5, x + 24, y + 5], _colours(self.style)[0])

    def points(self, frame):
        return np.zeros((0, 2))


class _Line(_Artist):
    """`across` names a direction whose values are fractions of the plot."""

    kind = "line"

    def __init__(self, x, y, style, across=None):
        self.x, self.y, self.style, self.across = x, y, style, across
        self.line = _LINE_NAMES.get(style.get("linestyle"), style.get("linestyle", "-"))
        if self.line and self.line not in _DASHES:
            raise ValueError(f"{self.line!r} is not a valid value for ls")
        _colours(style)

    def points(self, frame):
        return np.stack([frame.x(self.x, self.across == "x"), frame.y(self.y, self.across == "y")], 1)

    def draw(self, canvas, frame):
        points = self.points(frame)
        self._trace(canvas, points, points)

    def draw_key(self, canvas, x, y):
        self._trace(canvas, [x, y, x + 24, y], [x + 12, y])

    def _trace(self, canvas, points, marked):
        colour, marker = _colours(self.style)[0], self.style.get("marker")
        width = self.style.get("linewidth", 1.5) * _PIXELS_PER_POINT
        if self.line and width:
            canvas.stroke(points, colour, width, [length * width for length in _DASHES[self.line]])
        if marker and marker.lower() != "none":
            radius = self.style.get("markersize", 6) * _PIXELS_PER_POINT / 2
            canvas.marks(marker, marked, {".": radius / 2, ",": 0.6}.get(marker, radius), colour)


class _Mapped(_Artist):
    """Has values that a colour map shows."""

    def map_colours(self, values, cmap, norm, vmin, vmax):
        self.cmap = cm.get_cmap(cmap or plt.rcParams["image.cmap"])
        self.norm = norm if callable(norm) else {None: colors.Normalize, "log": colors.LogNorm}[norm](vmin, vmax)
        self.norm.autoscale_None(values)

    def set_cmap(self, cmap):
        self.cmap = cm.get_cmap(cmap)

    def set_clim(self, vmin=None, vmax=None):
        vmin, vmax = vmin if np.iterable(vmin) else (vmin, vmax)
        self.norm.vmin = self.norm.vmin if vmin is None else vmin
        self.norm.vmax = self.norm.vmax if vmax is None else vmax

    def get_clim(self):
        return self.norm.vmin, self.norm.vmax


class _Dots(_Mapped):
    kind = "scatter plot"

    def __init__(self, x, y, areas, values, style):
        self.x, self.y, self.areas, self.values, self.style = x, y, areas, values, style

    def points(self, frame):
        return np.stack([frame.x(self.x), frame.y(self.y)], 1)

    def draw(self, canvas, frame):
        shades = _colours(self.style)
        if self.values is not None:
            shades = self.cmap(self.norm(self.values)) * [1, 1, 1, self.style.get("alpha", 1)]
        marker = self.style.get("marker", "o")
        radii = np.sqrt(self.areas) * _PIXELS_PER_POINT / (4 if marker == "." else 2)
        canvas.marks(marker, self.points(frame), radii, shades)

    def draw_key(self, canvas, x, y):
        canvas.marks(self.style.get("marker", "o"), [x + 12, y], 4, _colours(self.style)[0])


class _Bars(_Artist):
    kind = "bar chart"

    def __init__(self, left, bottom, right, top, style):
        self.edges, self.style = np.broadcast_arrays(left, bottom, right, top), style

    def _corners(self, frame):
        left, bottom, right, top = self.edges
        return np.stack([frame.x(left), frame.y(bottom), frame.x(right), frame.y(top)], 1)

    def points(self, frame):
        corners = self._corners(frame)
        return np.concatenate([corners[:, 2:], (corners[:, :2] + corners[:, 2:]) / 2])

    def draw(self, canvas, frame):
        corners = self._corners(frame)
        canvas.boxes(corners, np.resize(_colours(self.style), (len(corners), 4)))
        if "edgecolor" in self.style:
            outlines = np.column_stack([corners.round() + 0.5, np.full(len(corners), np.nan)])
            canvas.stroke(
                outlines[:, [0, 1, 0, 3, 2, 3, 2, 1, 0, 1, 4, 4]], colors.to_rgba(self.style["edgecolor"]), 1, ()
            )


class _Band(_Artist):
    kind = "filled band"

    def __init__(self, x, low, high, style):
        self.x, self.low, self.high, self.style = x, low, high, style

    def draw(self, canvas, frame):
        order, columns = frame.x(self.x).argsort(), np.arange(frame.left, frame.right)
        ends = [frame.y(values[order]) for values in (self.low, self.high)]
        low, high = [np.interp(columns + 0.5, frame.x(self.x[order]), end, np.nan, np.nan) for end in ends]
        canvas.boxes(np.stack([columns, low, columns + 1, high], 1), _colours(self.style))


class _Image(_Mapped):
    """`extent` has the x of the first and last columns' outer edges, and then the y of the rows'."""

    kind = "image"

    def __init__(self, data, extent, style):
        self.extent, self.style = extent, style
        self.set_data(data)

    def set_data(self, data):
        data = np.array(data)
        data = data[..., 0] if data.shape[2:] == (1,) else data
        if data.dtype.kind == "c":
            raise TypeError(f"Image data of dtype {data.dtype} cannot be converted to float")
        if not data.size or data.ndim != 2 and data.shape[2:] not in ((3,), (4,)):
            raise TypeError(f"Invalid shape {data.shape} for image data")
        self.data = data

    def shades(self, data):
        if data.ndim == 2:
            return self.cmap(self.norm(data))
        levels = np.clip(data / 255 if data.dtype.kind in "iu" else data, 0, 1)
        return np.pad(levels, [(0, 0), (0, 0), (0, 4 - data.shape[2])], constant_values=1)

    def draw(self, canvas, frame):
        def cells(pixels, ends, count):
            cell = np.floor((pixels + 0.5 - ends[0]) / (ends[1] - ends[0]) * count)
            inside = (cell >= 0) & (cell < count)
            return pixels[inside], cell[inside].astype(int)

        xs, columns = cells(np.arange(frame.left, frame.right), frame.x(self.extent[:2]), self.data.shape[1])
        ys, rows = cells(np.arange(frame.top, frame.bottom), frame.y(self.extent[2:]), self.data.shape[0])
        if xs.size and ys.size:
            # Each cell that is seen is coloured once, however many pixels show it.
            (rows, down), (columns, across) = [np.unique(each, return_inverse=True) for each in (rows, columns)]
            shades = self.shades(self.data[rows][:, columns]) * [1, 1, 1, self.style.get("alpha", 1)]
            canvas.paste(xs[0], ys[0], len(xs), shades[:, across][down])


class _Text(_Artist):
    kind = "text"

    def __init__(self, x, y, text, relative, style):
        self.x, self.y, self.text, self.relative, self.style = x, y, text, relative, style

    def draw(self, canvas, frame):
        shares = {"left": 0, "top": 0, "center": 0.5, "center_baseline": 0.5, "right": 1, "bottom": 1, "baseline": 0.75}
        anchor = shares[self.style.get("ha", "left")], shares[self.style.get("va", "baseline")]
        x, y = frame.x(self.x, self.relative).item(), frame.y(self.y, self.relative).item()
        plt._write(
            canvas, x, y, self.text, anchor, self.style.get("rotation") in (90, "vertical"), _colours(self.style)
        )
