import math

import matplotlib.pyplot as plt
import numpy as np


def _round_ticks(low, high, most):
    unit = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(unit * factor for factor in (1, 2, 2.5, 5, 10) if (high - low) / (unit * factor) <= most + 1e-9)
    places = [n * step + 0.0 for n in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
    decimals = len(f"{step:.20f}"[:12].rstrip("0").partition(".")[2])
    if 1e-4 <= step and max(-low, high) < 1e6:
        return [(place, f"{place:.{decimals}f}") for place in places]
    digits = math.ceil(math.log10(max(-low, high) / step)) + 2
    return [(place, _short(f"{place:.{min(digits, 15) - 1}e}") if place else "0") for place in places]


def _short(scientific):
    mantissa, _, exponent = scientific.partition("e")
    return f"{mantissa.rstrip('0').rstrip('.')}e{int(exponent)}"


class _Axis:
    """One direction of a plot: its range, scale, ticks and label. Shared axes share `view`."""

    def __init__(self):
        self.view = {"limits": [None, None], "base": None, "inverted": False, "words": [], "users": [self]}
        self.extents, self.sticky, self.label = [], [], ""
        self.places, self.labels, self.visible, self.grid, self.turned = None, None, True, False, False

    def share(self, other):
        self.view = other.view
        self.view["users"].append(self)

    def numbers(self, values):
        """The values as floats; words become the positions of categories."""
        values = [values] if isinstance(values, str) else values
        values = values if hasattr(values, "shape") or not np.iterable(values) else list(values)
        if isinstance(values, list) and values and isinstance(values[0], str):
            words = self.view["words"]
            words += [word for word in dict.fromkeys(values) if word not in words]
            values = [words.index(word) for word in values]
        return np.array(values, float, ndmin=1)

    def include(self, values):
        values = np.asarray(values, float)
        values = values[np.isfinite(values)]
        if values.size:
            self.extents += [values.min(), values.max(), values.min(initial=values.max(), where=values > 0)]

    def warp(self, values):
        values = np.asarray(values, float)
        base = self.view["base"]
        return np.log(np.where(values <= 0, 1e-300, values)) / math.log(base) if base else values

    def span(self):
        """The warped values at its two ends."""
        base, users = self.view["base"], self.view["users"]
        known = self.warp([x for user in users for x in user.extents if x > 0 or not base]).tolist()
        sticky = self.warp([x for user in users for x in user.sticky]).tolist()
        low, high = min(known, default=0.0), max(known, default=1.0)
        margin = 0.05 * (high - low) or 0.05 * abs(low) or 0.05
        ends = [low if low in sticky else low - margin, high if high in sticky else high + margin] if known else [0, 1]
        ends = ends[::-1] if self.view["inverted"] else ends
        given = [None if base and x is not None and x <= 0 else x for x in self.view["limits"]]
        first, last = [end if limit is None else float(self.warp(limit)) for end, limit in zip(ends, given)]
        if abs(last - first) <= 1e-12 * abs(first):
            return first - (0.05 * abs(first) or 0.05), last + (0.05 * abs(first) or 0.05)
        return first, last

    def limits(self):
        return tuple(self.view["base"] ** end if self.view["base"] else end for end in self.span())

    def set_limits(self, first=None, last=None):
        first, last = first if np.iterable(first) else (first, last)
        self.view["limits"] = [old if new is None else new for old, new in zip(self.view["limits"], (first, last))]
        return self.limits()

    def invert(self):
        self.view["inverted"] = not self.view["inverted"]
        self.view["limits"].reverse()

    def set_scale(self, value, base=10):
        if value not in ("linear", "log"):
            raise np._unsupported(f"the scale {value!r}", "use 'linear' or 'log'")
        self.view["base"] = base if value == "log" else None

    def set_ticks(self, ticks=None, labels=None, rotation=0, **style):
        if ticks is not None:
            plt._check_parts(len(ticks) if hasattr(ticks, "__len__") else 0, "ticks")
            self.places, self.labels = self.numbers(ticks).tolist(), None
        self.set_ticklabels(self.labels if labels is None else labels, rotation)

    def set_ticklabels(self, labels, rotation=0, **style):
        self.labels = None if labels is None else [str(label) for label in labels]
        self.turned = rotation not in (0, "horizontal")

    def set_visible(self, visible):
        self.visible = visible

    def ticks(self, most):
        """At most about `most` pairs of a value and its text."""
        (low, high), base, words = sorted(self.span()), self.view["base"], self.view["words"]
        if self.places is not None:
            ticks = [(x, f"{x:.10g}" if x not in range(len(words)) else words[int(x)]) for x in self.places]
        elif words:
            ticks = list(enumerate(words))
        elif base and high - low >= 1:
            powers = range(math.ceil(low), math.floor(high) + 1, math.ceil((high - low) / most))
            ticks = [(float(base) ** power, f"1e{power}" if base == 10 else f"{base:g}^{power}") for power in powers]
        else:
            ticks = _round_ticks(*sorted(self.limits()), most)
        if self.labels is not None:
            ticks = [(place, label) for (place, _), label in zip(ticks, self.labels + [""] * len(ticks))]
        slack = 1e-9 * (high - low)
        return [tick for tick in ticks if self.visible and low - slack <= self.warp(tick[0]) <= high + slack]
