import numpy as np

_CYCLE = {"blue": "1f77b4", "orange": "ff7f0e", "green": "2ca02c", "red": "d62728", "purple": "9467bd"}
_CYCLE |= {"brown": "8c564b", "pink": "e377c2", "gray": "7f7f7f", "olive": "bcbd22", "cyan": "17becf"}
_WORDS = """
    b 0000ff g 008000 r ff0000 c 00bfbf m bf00bf y bfbf00 k 000000 w ffffff none 00000000 black 000000 white ffffff
    blue 0000ff green 008000 red ff0000 cyan 00ffff magenta ff00ff yellow ffff00 orange ffa500 purple 800080
    brown a52a2a pink ffc0cb gray 808080 olive 808000 navy 000080 teal 008080 gold ffd700 lime 00ff00 maroon 800000
    silver c0c0c0 violet ee82ee indigo 4b0082 coral ff7f50 salmon fa8072 tomato ff6347 crimson dc143c skyblue 87ceeb
    steelblue 4682b4 royalblue 4169e1 dodgerblue 1e90ff lightblue add8e6 darkblue 00008b lightgreen 90ee90
    darkgreen 006400 seagreen 2e8b57 forestgreen 228b22 darkred 8b0000 firebrick b22222 lightcoral f08080
    darkorange ff8c00 lightgray d3d3d3 darkgray a9a9a9 dimgray 696969 turquoise 40e0d0 tan d2b48c wheat f5deb3
"""
_NAMES = dict(zip(_WORDS.split()[::2], _WORDS.split()[1::2]))
_NAMES |= {f"tab:{name}": code for name, code in _CYCLE.items()}
_NAMES |= {f"c{number}": code for number, code in enumerate(_CYCLE.values())}


def to_rgba(c, alpha=None):
    """A colour's red, green, blue and opacity, from its name, its hex code or its levels."""
    if not isinstance(c, str):
        levels = [float(level) for level in c]
    elif c.replace(".", "", 1).isdigit():
        levels = [float(c)] * 3
    else:
        code = c[1:] if c.startswith("#") else _NAMES.get(c.lower().replace("grey", "gray"))
        if code is None:
            raise np._unsupported(f"the colour {c!r}", "use a common name, or a code such as '#4682b4'")
        code = "".join(digit * 2 for digit in code) if len(code) < 6 else code
        levels = [int(code[at : at + 2], 16) / 255 for at in range(0, len(code), 2)]
    if len(levels) not in (3, 4):
        raise ValueError(f"{c!r} is not a valid color value")
    return (*levels[:3], (levels + [1.0])[3] if alpha is None else alpha)


class Colormap:
    """Colours for values from 0 to 1, between evenly spaced hex codes. NaN is transparent."""

    def __init__(self, codes):
        self._codes = codes.split()

    def _table(self):
        stops = np.array([to_rgba("#" + code) for code in self._codes]).T
        return np.stack([np.interp(np.linspace(0, len(row) - 1, 256), np.arange(len(row)), row) for row in stops], 1)

    def __call__(self, X):
        table, X = self._table(), np.asarray(X)
        rows = X if X.dtype.kind in "iu" else np.nan_to_num(X.clip(0, 1)) * len(table)
        colours = table.take(rows.astype(int), 0, mode="clip") * ~np.isnan(X)[..., None]
        return colours if X.ndim else tuple(colours.tolist())

    def reversed(self):
        return Colormap(" ".join(self._codes[::-1]))


class ListedColormap(Colormap):
    """Equal steps of these colours."""

    def __init__(self, colors, name=None):
        self.colors = list(colors)

    def _table(self):
        return np.array([to_rgba(colour) for colour in self.colors])

    def reversed(self):
        return ListedColormap(self.colors[::-1])


class Normalize:
    """Maps `vmin` to 0 and `vmax` to 1."""

    _scale = "linear"

    def __init__(self, vmin=None, vmax=None):
        self.vmin, self.vmax = vmin, vmax

    def _warp(self, values):
        return np.asarray(values, float)

    def autoscale_None(self, A):
        known = np.asarray(A, float)[np.isfinite(self._warp(A))]
        known = known if known.size else np.ones(1)
        self.vmin = known.min() if self.vmin is None else self.vmin
        self.vmax = known.max() if self.vmax is None else self.vmax

    def __call__(self, value):
        if self.vmin is None or self.vmax is None:
            self.autoscale_None(value)
        low, high = self._warp([self.vmin, self.vmax])
        return (self._warp(value) - low) / (high - low or 1.0)


class LogNorm(Normalize):
    """`Normalize` on a logarithmic scale."""

    _scale = "log"

    def _warp(self, values):
        return np.log10(np.where(np.greater(values, 0), values, np.nan), dtype=float)
