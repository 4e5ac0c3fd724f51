import matplotlib.pyplot as plt
import numpy as np

_DOTS_PER_INCH, _GAP, _BAR_WIDTH = 100, 8, 16


def _save_png(fname, pixels, format):
    name = "" if hasattr(fname, "write") else str(fname).rpartition("/")[2]
    kind = format or (name.rpartition(".")[2] if "." in name else "png")
    if kind.lower() != "png":
        raise np._unsupported(f"saving a picture as {kind.upper()}", "end the file's name with `.png`")
    np._write(fname, plt._encode(pixels), "" if "." in name else ".png")


class _Colorbar:
    def __init__(self, figure, mapped, label):
        self.ax, self._mapped = plt.Axes(figure, None), mapped
        self.ax._on_right, self.ax.xaxis.visible = True, False
        self.set_label(label)

    def set_label(self, label, **style):
        self.ax.set_ylabel(label)

    def set_ticks(self, ticks, labels=None):
        self.ax.set_yticks(ticks, labels)

    def frame(self, box):
        ramp, norm = np.linspace(0, 1, 256)[:, None], self._mapped.norm
        self.ax._artists = []
        self.ax.set_yscale(norm._scale)
        self.ax.imshow(ramp, self._mapped.cmap, origin="lower", extent=(0, 1, *self.ax.set_ylim(norm.vmin, norm.vmax)))
        return plt._Frame(self.ax, box)


class Figure:
    """A picture made of plots."""

    def __init__(self, figsize=None):
        self.set_size_inches(plt.rcParams["figure.figsize"] if figsize is None else figsize)
        self.clear()

    def clear(self):
        self.axes, self._current, self._mapped, self._title = [], None, None, ""

    def set_size_inches(self, w, h=None):
        self._size = [round(inches * _DOTS_PER_INCH) for inches in (w if h is None else (w, h))]

    def suptitle(self, t, **style):
        self._title = t

    def tight_layout(self, *args, **spacing):
        """Does nothing: the layout is always tight."""

    def sca(self, ax):
        self._current = ax
        return ax

    def gca(self):
        return self._current or self.add_subplot()

    def add_subplot(self, *args, sharex=None, sharey=None, projection=None, **properties):
        if projection:
            raise np._unsupported(f"the projection {projection!r}", "show a surface from above with `imshow`")
        plt._check_plots(len(self.axes) + 1)
        rows, columns, index = args if len(args) == 3 else map(int, str(args[0] if args else 111))
        first, last = index if np.iterable(index) else (index, index)
        if not 1 <= first <= last <= rows * columns:
            raise ValueError(f"num must be an integer with 1 <= num <= {rows * columns}, not {index}")
        (top, left), (bottom, right) = divmod(first - 1, columns), divmod(last - 1, columns)
        axes = plt.Axes(self, (left / columns, top / rows, (right + 1) / columns, (bottom + 1) / rows))
        if sharex:
            axes.xaxis.share(sharex.xaxis)
        if sharey:
            axes.yaxis.share(sharey.yaxis)
        axes.set(**properties)
        self.axes.append(axes)
        return self.sca(axes)

    def subplots(self, nrows=1, ncols=1, *, sharex=False, sharey=False, squeeze=True, subplot_kw=None, **spacing):
        plt._check_plots(int(nrows) * int(ncols))
        made = []
        for at in range(nrows * ncols):
            leaders = {True: 0, "all": 0, "row": at - at % ncols, "col": at % ncols, False: at, "none": at}
            x, y = [made[leaders[share]] if leaders[share] < at else None for share in (sharex, sharey)]
            made.append(self.add_subplot(nrows, ncols, at + 1, sharex=x, sharey=y, **subplot_kw or {}))
        numbers = np.arange(len(made)).reshape(nrows, ncols)
        return plt._Grid(made, numbers.squeeze() if squeeze else numbers)[...]

    def colorbar(self, mappable=None, ax=None, *, label="", ticks=None, **style):
        mappable = mappable or self._mapped
        if mappable is None:
            raise RuntimeError("No mappable was found to use for colorbar creation. First define one with imshow.")
        if not isinstance(ax, plt.Axes):
            owner = next((axes for axes in self.axes if mappable in axes._artists), self.gca())
            ax = owner if ax is None else list(getattr(ax, "flat", ax))[-1]
        ax._bar = _Colorbar(self, mappable, label)
        ax._bar.set_ticks(ticks)
        return ax._bar

    def legend(self, *args, **style):
        self.gca().legend(*args, **style)

    def savefig(self, fname, *, format=None, **style):
        _save_png(fname, self._pixels(), format)

    def show(self):
        plt._publish(self._description(), self._pixels())
        plt.close(self)

    def _description(self):
        parts = [self._title]
        for axes in self.axes:
            kinds = " and ".join(dict.fromkeys(artist.kind for artist in axes._artists if artist.kind != "text"))
            against = f" of {axes.yaxis.label} against {axes.xaxis.label}" * bool(axes.xaxis.label and axes.yaxis.label)
            parts.append(f"{axes._title}: " * bool(axes._title) + (kinds or "empty plot") + against)
        return ". ".join(str(part) for part in parts if part)

    def _pixels(self):
        width, height = self._size
        canvas, top = plt._Canvas(width, height), plt._height(self._title)
        plt._write(canvas, width / 2, 4, self._title, (0.5, 0))
        cells = [(np.multiply(axes._cell, (width, height - top) * 2) + (0, top) * 2).astype(int) for axes in self.axes]
        needs = np.array([_margins(axes, cell.tolist()) for axes, cell in zip(self.axes, cells)])
        cells = np.array(cells)
        for axes, cell in zip(self.axes, cells):
            # Plots whose cells share an edge line up on it.
            margins = np.max(needs * (cells == cell), 0)
            _, top, right, bottom = box = _fitted(axes, *(cell + (margins + _GAP) * (1, 1, -1, -1)).tolist())
            for layer in [axes, *axes._twins]:
                plt._Frame(layer, box).draw(canvas)
            if axes._bar:
                axes._bar.frame((right + 2 * _GAP, top, right + 2 * _GAP + _BAR_WIDTH, bottom)).draw(canvas)
        return canvas.pixels()

    clf = clear
    subplots_adjust = tight_layout


def _margins(axes, cell):
    margins = np.max([plt._Frame(layer, cell).margins() for layer in [axes, *axes._twins]], 0)
    if axes._bar:
        margins[2] = 2 * _GAP + _BAR_WIDTH + axes._bar.frame(cell).margins()[2] + plt._LETTER
    return margins


def _fitted(axes, left, top, right, bottom):
    """The largest box within this one that keeps the plot's aspect."""
    width, height = room = max(right - left, 4), max(bottom - top, 4)
    if axes._aspect not in ("auto", None):
        across, down = [abs(last - first) for first, last in (axes.xaxis.span(), axes.yaxis.span())]
        ratio = down / across * (1 if axes._aspect == "equal" else axes._aspect)
        width, height = max(round(min(width, height / ratio)), 4), max(round(min(height, width * ratio)), 4)
    left, top = left + (room[0] - width) // 2, top + (room[1] - height) // 2
    return left, top, left + width, top + height
