import matplotlib.pyplot as plt
import numpy as np
from matplotlib import cm

rcParams = {"figure.figsize": [6.4, 4.8], "image.cmap": "viridis"}
get_cmap = cm.get_cmap
# By number or name; the current one is last.
_open = {}


def figure(num=None, figsize=None, dpi=None, *, clear=False, **style):
    """Makes a new figure, or the one with this number, current."""
    if num is None:
        num = 1 + max((key for key in _open if isinstance(key, int)), default=0)
    num = getattr(num, "number", num)
    found = _open[num] = _open.pop(num, None) or plt.Figure(figsize)
    found.number = num
    plt._set_open(True)
    if clear:
        found.clear()
    return found


def gcf():
    """The current figure."""
    return list(_open.values())[-1] if _open else figure()


def gca():
    """The current plot."""
    return gcf().gca()


def sca(ax):
    """Makes a plot current."""
    figure(ax.figure).sca(ax)


def subplots(nrows=1, ncols=1, *, sharex=False, sharey=False, squeeze=True, subplot_kw=None, **figure_options):
    """A new figure, and its plot or grid of plots."""
    made = figure(**figure_options)
    return made, made.subplots(nrows, ncols, sharex=sharex, sharey=sharey, squeeze=squeeze, subplot_kw=subplot_kw)


def subplot(*args, **properties):
    """Makes one plot of a grid current."""
    made = gcf().add_subplot(*args, **properties)
    first = next(axes for axes in made.figure.axes if axes._cell == made._cell)
    if first is not made:
        made.figure.axes.pop()
    return made.figure.sca(first)


def show(block=None):
    """Shows and closes every open figure."""
    for each in list(_open.values()):
        each.show() if each.axes else close(each)


def pause(interval):
    """Shows the current figure as it is now."""
    plt._publish(gcf()._description(), gcf()._pixels())


def close(fig=None):
    """Closes the current figure, another one, or 'all'."""
    for key in list(_open) if fig == "all" else [getattr(gcf() if fig is None else fig, "number", fig)]:
        _open.pop(key, None)
    plt._set_open(bool(_open))


def imsave(fname, arr, vmin=None, vmax=None, cmap=None, format=None, origin="upper"):
    """Writes an array as a PNG, one pixel for each element."""
    if len(getattr(arr, "shape", ())) > 1:
        plt._check_size(*arr.shape[:2])
    image = plt.Figure().gca().imshow(arr, cmap, vmin=vmin, vmax=vmax)
    levels = image.shades(image.data[:: {"upper": 1, "lower": -1}[origin]])
    plt._save_png(fname, np.floor(levels * 255 + 1e-4), format)


def matshow(A, **style):
    """`imshow` in a new figure."""
    return figure().gca().imshow(A, **style)


def set_cmap(cmap):
    """Sets the colour map of the current image and of later ones."""
    rcParams["image.cmap"] = cmap
    if _open and gcf()._mapped:
        gcf()._mapped.set_cmap(cmap)


def gray():
    """`set_cmap('gray')`."""
    set_cmap("gray")


def clim(vmin=None, vmax=None):
    """Sets the values at the ends of the current image's colour map."""
    gcf()._mapped.set_clim(vmin, vmax)


def _on(owner, name):
    return lambda *args, **kwargs: getattr(owner(), name)(*args, **kwargs)


def _nothing(*args, **kwargs):
    pass


class style:
    """There is one style."""

    use = staticmethod(_nothing)


plot = _on(gca, "plot")
semilogx = _on(gca, "semilogx")
semilogy = _on(gca, "semilogy")
loglog = _on(gca, "loglog")
step = _on(gca, "step")
errorbar = _on(gca, "errorbar")
hlines = _on(gca, "hlines")
vlines = _on(gca, "vlines")
axhline = _on(gca, "axhline")
axvline = _on(gca, "axvline")
scatter = _on(gca, "scatter")
bar = _on(gca, "bar")
barh = _on(gca, "barh")
hist = _on(gca, "hist")
fill_between = _on(gca, "fill_between")
imshow = _on(gca, "imshow")
pcolormesh = _on(gca, "pcolormesh")
pcolor = _on(gca, "pcolor")
contour = _on(gca, "contour")
contourf = _on(gca, "contourf")
text = _on(gca, "text")
annotate = _on(gca, "annotate")
legend = _on(gca, "legend")
grid = _on(gca, "grid")
axis = _on(gca, "axis")
twinx = _on(gca, "twinx")
tick_params = _on(gca, "tick_params")
cla = _on(gca, "cla")
title = _on(gca, "set_title")
xlabel = _on(gca, "set_xlabel")
ylabel = _on(gca, "set_ylabel")
xlim = _on(gca, "set_xlim")
ylim = _on(gca, "set_ylim")
xscale = _on(gca, "set_xscale")
yscale = _on(gca, "set_yscale")
xticks = _on(gca, "set_xticks")
yticks = _on(gca, "set_yticks")
savefig = _on(gcf, "savefig")
colorbar = _on(gcf, "colorbar")
suptitle = _on(gcf, "suptitle")
clf = _on(gcf, "clf")
tight_layout = _nothing
subplots_adjust = _nothing
ion = _nothing
ioff = _nothing
draw = _nothing
rc = _nothing
