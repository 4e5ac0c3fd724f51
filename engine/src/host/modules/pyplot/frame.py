import numpy as np

_LETTER = 7
_LINE = 16
_BLACK, _WHITE, _GREY = (0, 0, 0, 1), (1, 1, 1, 0.85), (0.8, 0.8, 0.8, 1)
_CORNERS = {"upper right": (1, 0), "upper left": (0, 0), "lower left": (0, 1), "lower right": (1, 1)}
_CORNERS |= {"right": (1, 0.5), "center left": (0, 0.5), "center right": (1, 0.5), "lower center": (0.5, 1)}
_CORNERS |= {"upper center": (0.5, 0), "center": (0.5, 0.5)}


def _lines(text):
    return str(text).replace("$", "").replace("\\", "").replace("\u2212", "-").splitlines()


def _width(texts):
    return _LETTER * max((len(line) for text in texts for line in _lines(text)), default=0)


def _height(text):
    return (_LINE + 4) * len(_lines(text))


def _write(canvas, x, y, text, anchor=(0.5, 0.5), upwards=False, colour=_BLACK):
    """`anchor` is the point of the text's box that lies at (x, y), in fractions of its width and height."""
    lines = _lines(text)
    for number, line in enumerate(lines):
        length, shift = _LETTER * len(line), _LINE * (number - len(lines) * anchor[0 if upwards else 1])
        left, top = (x + shift, y + length * (1 - anchor[1])) if upwards else (x - length * anchor[0], y + shift)
        canvas.text(left, top, line, colour, upwards)


def _outline(canvas, left, top, right, bottom, colour):
    sides = [left, top, right + 1, top + 1], [left, bottom, right + 1, bottom + 1]
    canvas.boxes([*sides, [left, top, left + 1, bottom], [right, top, right + 1, bottom]], colour)


class _Frame:
    """The box of pixels that one plot's data fills, with what is drawn around it."""

    def __init__(self, axes, box):
        self.axes, self.box = axes, box
        self.left, self.top, self.right, self.bottom = box
        self.x_span, self.y_span = axes.xaxis.span(), axes.yaxis.span()

    def x(self, values, relative=False):
        first, last = self.x_span
        share = values if relative else (self.axes.xaxis.warp(values) - first) / (last - first)
        return self.left + share * (self.right - self.left)

    def y(self, values, relative=False):
        first, last = self.y_span
        share = values if relative else (self.axes.yaxis.warp(values) - first) / (last - first)
        return self.bottom - share * (self.bottom - self.top)

    def x_ticks(self):
        roomy = self.axes.xaxis.ticks(9)
        most = (self.right - self.left) // (_width(text for _, text in roomy) + 24)
        return self.axes.xaxis.ticks(min(max(most, 2), 9)) if self.axes._framed else []

    def y_ticks(self):
        return self.axes.yaxis.ticks(min(max((self.bottom - self.top) // 36, 2), 9)) if self.axes._framed else []

    def x_tick_room(self):
        texts = [text for _, text in self.x_ticks()]
        return 8 + (_width(texts) if self.axes.xaxis.turned else _LINE) if texts else 0

    def y_tick_room(self):
        return 8 + _width(text for _, text in self.y_ticks())

    def margins(self):
        """The room that its labels need on the left, above, on the right and below."""
        side = self.y_tick_room() + _height(self.axes.yaxis.label)
        left, right = (0, side) if self.axes._on_right else (side, _width(text for _, text in self.x_ticks()[-1:]) // 2)
        return left, _height(self.axes._title), right, self.x_tick_room() + _height(self.axes.xaxis.label)

    def draw(self, canvas):
        axes, x_ticks, y_ticks = self.axes, self.x_ticks(), self.y_ticks()
        columns = [round(float(self.x(place))) for place, _ in x_ticks]
        rows = [round(float(self.y(place))) for place, _ in y_ticks]
        canvas.clip(self.box)
        canvas.boxes([[x, self.top, x + 1, self.bottom] for x in columns if axes.xaxis.grid], _GREY)
        canvas.boxes([[self.left, y, self.right, y + 1] for y in rows if axes.yaxis.grid], _GREY)
        for artist in sorted(axes._artists, key=lambda artist: (artist.kind != "image", artist.kind == "line")):
            if artist.kind != "text":
                artist.draw(canvas, self)
        canvas.clip([0, 0, np.inf, np.inf])
        if axes._framed:
            _outline(canvas, *self.box, _BLACK)
        for x, (_, text) in zip(columns, x_ticks):
            canvas.boxes([x, self.bottom, x + 1, self.bottom + 5], _BLACK)
            _write(canvas, x, self.bottom + 7, text, (0.5, 0), axes.xaxis.turned)
        edge, outwards = (self.right, 1) if axes._on_right else (self.left, -1)
        for y, (_, text) in zip(rows, y_ticks):
            canvas.boxes([edge, y, edge + 5 * outwards, y + 1], _BLACK)
            _write(canvas, edge + 8 * outwards, y, text, (outwards < 0, 0.5))
        middle = (self.left + self.right) / 2
        _write(canvas, middle, self.top - 4, axes._title, (0.5, 1))
        _write(canvas, middle, self.bottom + self.x_tick_room() + 3, axes.xaxis.label, (0.5, 0))
        label_x = edge + (self.y_tick_room() + 4) * outwards
        _write(canvas, label_x, (self.top + self.bottom) / 2, axes.yaxis.label, (outwards < 0, 0.5), True)
        for artist in axes._artists:
            if artist.kind == "text":
                artist.draw(canvas, self)
        if axes._legend and axes._legend[0]:
            self._draw_legend(canvas, *axes._legend)

    def _draw_legend(self, canvas, entries, place, title):
        width = max(_width(label for _, label in entries) + 46, _width([title]) + 12)
        height = 18 * len(entries) + _height(title) + 8

        def corner(shares):
            x = self.left + 8 + shares[0] * (self.right - self.left - width - 16)
            return round(x), round(self.top + 8 + shares[1] * (self.bottom - self.top - height - 16))

        def hidden(at):
            return np.count_nonzero(((points > at) & (points < np.add(at, (width, height)))).all(1))

        points = np.concatenate([artist.points(self) for artist in self.axes._artists] or [np.zeros((0, 2))])
        place = list(_CORNERS)[place - 1] if place in range(1, 11) else place
        left, top = (
            corner(_CORNERS[place]) if place in list(_CORNERS) else min(map(corner, _CORNERS.values()), key=hidden)
        )
        canvas.boxes([left, top, left + width, top + height], _WHITE)
        _outline(canvas, left, top, left + width, top + height, _GREY)
        _write(canvas, left + width / 2, top + 4, title, (0.5, 0))
        for number, (artist, label) in enumerate(entries):
            y = top + _height(title) + 13 + 18 * number
            artist.draw_key(canvas, left + 7, y)
            _write(canvas, left + 38, y, label, (0, 0.5))
