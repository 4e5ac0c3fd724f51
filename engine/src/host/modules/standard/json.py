import re

_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t", "\b": "\\b", "\f": "\\f"}
_UNESCAPES = {**{escape[1]: letter for letter, escape in _ESCAPES.items()}, "/": "/"}
_WORDS = {"None": "null", "True": "true", "False": "false", "nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}
_VALUES = {"null": None, "true": True, "false": False, **{_WORDS[word]: float(word) for word in ("nan", "inf", "-inf")}}


class JSONDecodeError(ValueError):
    """The text is not JSON."""


def _escape(letter, ensure_ascii):
    code = ord(letter)
    if letter in _ESCAPES or 32 <= code < (128 if ensure_ascii else 0x110000):
        return _ESCAPES.get(letter, letter)
    units = [code] if code < 0x10000 else [0xD7C0 + (code >> 10), 0xDC00 + code % 1024]
    return "".join([f"\\u{unit:04x}" for unit in units])


def dumps(obj, *, indent=None, sort_keys=False, separators=None, default=None, ensure_ascii=True):
    """A value as JSON."""
    comma, colon = separators or (", " if indent is None else ",", ": ")
    step = " " * indent if isinstance(indent, int) else indent or ""

    def write(value, margin):
        inner = margin + step
        if isinstance(value, str):
            return '"' + "".join([_escape(letter, ensure_ascii) for letter in value]) + '"'
        if value is None or isinstance(value, (int, float)):
            is_word = value is None or isinstance(value, bool)
            text = repr(value if is_word else float(value) if isinstance(value, float) else int(value))
            return _WORDS.get(text, text)
        if isinstance(value, dict):
            keys = sorted(value) if sort_keys else list(value)
            names = [write(key if isinstance(key, str) else write(key, ""), "") for key in keys]
            items = [name + colon + write(value[key], inner) for name, key in zip(names, keys, strict=True)]
            brackets = "{}"
        elif isinstance(value, (list, tuple)):
            brackets, items = "[]", [write(item, inner) for item in value]
        elif default:
            return write(default(value), margin)
        else:
            raise TypeError(f"Object of type {type(value).__name__} is not JSON serializable")
        return brackets[0] + inner + (comma + inner).join(items) + margin + brackets[1] if items else brackets

    return write(obj, "" if indent is None else "\n")


def dump(obj, fp, **options):
    """Writes a value to a file as JSON."""
    fp.write(dumps(obj, **options))


class _Reader:
    def __init__(self, text):
        self.letters, self.at = [*text, ""], 0

    def fail(self, message):
        before = "".join(self.letters[: self.at])
        line, column = before.count("\n") + 1, self.at - before.rfind("\n")
        raise JSONDecodeError(f"{message}: line {line} column {column} (char {self.at})")

    def take(self, letter):
        while self.letters[self.at].isspace():
            self.at += 1
        is_there = self.letters[self.at] == letter
        self.at += is_there and letter != ""
        return is_there

    def items(self, end, item):
        items = []
        while not self.take(end):
            if items and not self.take(","):
                self.fail("Expecting ',' delimiter")
            items.append(item())
        return items

    def pair(self):
        key = self.string() if self.take('"') else self.fail("Expecting property name enclosed in double quotes")
        return key, self.value() if self.take(":") else self.fail("Expecting ':' delimiter")

    def string(self):
        codes = []
        while (letter := self.letters[self.at]) != '"':
            escaped = self.letters[self.at + 1] if letter == "\\" else None
            if letter == "" or escaped not in (None, "u", *_UNESCAPES):
                self.fail("Invalid string")
            if escaped != "u":
                codes.append(ord(_UNESCAPES.get(escaped, letter)))
            elif 0xDC00 <= (unit := int("".join(self.letters[self.at + 2 : self.at + 6]), 16)) < 0xE000:
                codes[-1] = (codes[-1] - 0xD7C0) * 1024 + unit % 1024
            else:
                codes.append(unit)
            self.at += {None: 1, "u": 6}.get(escaped, 2)
        self.at += 1
        return "".join(map(chr, codes))

    def value(self):
        if self.take('"'):
            return self.string()
        if self.take("["):
            return self.items("]", self.value)
        if self.take("{"):
            return dict(self.items("}", self.pair))
        end = self.at
        while self.letters[end].isalnum() or self.letters[end] in ("+", "-", "."):
            end += 1
        word = "".join(self.letters[self.at : end])
        if word not in _VALUES and not re.fullmatch(r"-?\d+(\.\d+)?([eE][-+]?\d+)?", word):
            self.fail("Expecting value")
        self.at = end
        return _VALUES[word] if word in _VALUES else int(word) if word.lstrip("-").isdigit() else float(word)


def loads(s):
    """The value that JSON text stands for."""
    reader = _Reader(s if isinstance(s, str) else s.decode())
    value = reader.value()
    return value if reader.take("") else reader.fail("Extra data")


def load(fp):
    """The value in a file of JSON."""
    return loads(fp.read())
