from re import _Compiler, _run

IGNORECASE = 2
MULTILINE = 8
DOTALL = 16
I = IGNORECASE
M = MULTILINE
S = DOTALL
_compiled = {}


class Match:
    """Where a pattern and its groups matched."""

    def __init__(self, pattern, string, marks):
        self.re, self.string, self._marks = pattern, string, marks

    def span(self, group=0):
        index = self.re.groupindex.get(group, group)
        if not isinstance(index, int) or not 0 <= index <= self.re.groups:
            raise IndexError("no such group")
        return self._marks.get(2 * index, -1), self._marks.get(2 * index + 1, -1)

    def start(self, group=0):
        return self.span(group)[0]

    def end(self, group=0):
        return self.span(group)[1]

    def __getitem__(self, group):
        start, end = self.span(group)
        return None if end < 0 else self.string[start:end]

    def group(self, *groups):
        return tuple([self[group] for group in groups]) if len(groups) > 1 else self[groups[0] if groups else 0]

    def groups(self, default=None):
        return tuple([default if self[group] is None else self[group] for group in range(1, self.re.groups + 1)])

    def groupdict(self):
        return {name: self[name] for name in self.re.groupindex}

    def expand(self, template):
        def fill(escape):
            name = escape[1] or escape[2]
            if name is None:
                return {"n": "\n", "t": "\t", "\\": "\\"}.get(escape[3], escape[0])
            return self[int(name) if name.isdigit() else name] or ""

        return sub(r"\\(?:(\d+)|g<(\w+)>|(.))", fill, template) if "\\" in template else template

    def __repr__(self):
        return f"<re.Match object; span={self.span()}, match={self[0]!r}>"


class Pattern:
    """A compiled pattern, with the module's functions as methods."""

    def __init__(self, pattern, flags):
        compiler = _Compiler(pattern, flags)
        self.pattern, self._steps = pattern, compiler.compile()
        self.groups, self.groupindex = compiler.groups, compiler.names

    def _at(self, string, letters, start, accepts=lambda end: True):
        marks = _run(self._steps, letters, start, {0: start}, accepts)
        return marks and Match(self, string, marks)

    def match(self, string, pos=0):
        return self._at(string, list(string), pos)

    def fullmatch(self, string):
        return self._at(string, list(string), 0, lambda end: end == len(string))

    def search(self, string, pos=0):
        return next(self.finditer(string, pos), None)

    def finditer(self, string, pos=0):
        letters, least_end = list(string), pos
        while pos <= len(letters):
            found = self._at(string, letters, pos, lambda end, least=least_end: end >= least)
            if found:
                yield found
                least_end = found.end() + (found.end() == pos)
            pos = found.end() if found else pos + 1

    def findall(self, string):
        return [each.groups("") if self.groups > 1 else each[self.groups] or "" for each in self.finditer(string)]

    def _pieces(self, string, most, replace):
        pieces, end = [], 0
        for count, found in enumerate(self.finditer(string)):
            if count == most > 0:
                break
            pieces += [string[end : found.start()], *replace(found)]
            end = found.end()
        return [*pieces, string[end:]]

    def sub(self, repl, string, count=0):
        return "".join(self._pieces(string, count, lambda each: [repl(each) if callable(repl) else each.expand(repl)]))

    def split(self, string, maxsplit=0):
        return self._pieces(string, maxsplit, Match.groups)


def compile(pattern, flags=0):
    """The `Pattern` for a regular expression."""
    if isinstance(pattern, Pattern):
        return pattern
    if (pattern, flags) not in _compiled:
        _compiled[pattern, flags] = Pattern(pattern, flags)
    return _compiled[pattern, flags]


def match(pattern, string, flags=0):
    """The match at the start, or `None`."""
    return compile(pattern, flags).match(string)


def fullmatch(pattern, string, flags=0):
    """The match of the whole string, or `None`."""
    return compile(pattern, flags).fullmatch(string)


def search(pattern, string, flags=0):
    """The first match, or `None`."""
    return compile(pattern, flags).search(string)


def finditer(pattern, string, flags=0):
    """Every match."""
    return compile(pattern, flags).finditer(string)


def findall(pattern, string, flags=0):
    """The text of every match, or of its groups."""
    return compile(pattern, flags).findall(string)


def sub(pattern, repl, string, count=0, flags=0):
    """The string with each match replaced."""
    return compile(pattern, flags).sub(repl, string, count)


def split(pattern, string, maxsplit=0, flags=0):
    """The parts between matches."""
    return compile(pattern, flags).split(string, maxsplit)


def escape(pattern):
    """A pattern that matches just this text."""
    return "".join(["\\" * (letter in "()[]{}?*+-|^$\\.&~# \t\n\r\v\f") + letter for letter in pattern])
