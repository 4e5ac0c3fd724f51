class _Record(tuple):
    def __new__(cls, *args, **kwargs):
        fields = cls._fields
        if kwargs or len(args) != len(fields):
            if len(args) > len(fields) or any(name not in fields[len(args) :] for name in kwargs):
                raise TypeError(f"{cls.__name__}() takes each of {', '.join(fields)} once")
            known = {**cls._field_defaults, **kwargs}
            for name in fields[len(args) :]:
                if name not in known:
                    raise TypeError(f"{cls.__name__}.__new__() missing 1 required positional argument: '{name}'")
                args += (known[name],)
        return tuple.__new__(cls, args)

    @classmethod
    def _make(cls, iterable):
        return cls(*iterable)

    def _asdict(self):
        return dict(zip(self._fields, self, strict=True))

    def _replace(self, /, **changes):
        return type(self)(**{**self._asdict(), **changes})

    def __repr__(self):
        return f"{type(self).__name__}({', '.join([f'{name}={item!r}' for name, item in self._asdict().items()])})"


def _give_fields(cls, fields, defaults):
    cls._fields = cls.__match_args__ = fields
    cls._field_defaults = defaults
    for index, name in enumerate(fields):
        setattr(cls, name, property(lambda self, index=index: self[index]))
    return cls


def namedtuple(typename, field_names, *, defaults=()):
    """A class of tuples whose items have names."""
    fields = tuple(field_names.replace(",", " ").split() if isinstance(field_names, str) else field_names)
    defaults = tuple(defaults or ())
    named_defaults = dict(zip(fields[len(fields) - len(defaults) :], defaults, strict=True))
    return _give_fields(type(typename, (_Record,), {}), fields, named_defaults)


class defaultdict(dict):
    """A dict that makes a value for each missing key."""

    def __init__(self, default_factory=None, /, *args, **kwargs):
        self.default_factory = default_factory
        super().__init__(*args, **kwargs)

    def __missing__(self, key):
        if self.default_factory is None:
            raise KeyError(key)
        value = self[key] = self.default_factory()
        return value

    def copy(self):
        return type(self)(self.default_factory, self)

    def __repr__(self):
        return f"defaultdict({self.default_factory!r}, {dict(self)!r})"


class OrderedDict(dict):
    """A dict whose order can be changed."""

    def move_to_end(self, key, last=True):
        value = self.pop(key)
        others = {} if last else dict(self)
        for other in others:
            del self[other]
        self.update({key: value, **others})

    def popitem(self, last=True):
        if last or not self:
            return super().popitem()
        key = next(iter(self))
        return key, self.pop(key)

    def copy(self):
        return type(self)(self)

    def __eq__(self, other):
        return dict(self) == other and (not isinstance(other, OrderedDict) or list(self) == list(other))

    def __repr__(self):
        return f"OrderedDict({list(self.items()) or ''})"


class Counter(dict):
    """How often each item occurs."""

    def __init__(self, iterable=(), /, **counts):
        self.update(iterable, **counts)

    def __missing__(self, key):
        return 0

    def update(self, iterable=(), /, **counts):
        pairs = iterable.items() if isinstance(iterable, dict) else ((item, 1) for item in iterable)
        for source in (pairs, counts.items()):
            for item, count in source:
                self[item] = self.get(item, 0) + count

    def subtract(self, iterable=(), /, **counts):
        self.update({item: -count for item, count in Counter(iterable, **counts).items()})

    def most_common(self, n=None):
        return sorted(self.items(), key=lambda pair: pair[1], reverse=True)[:n]

    def elements(self):
        return (item for item, count in self.items() for _ in range(count))

    def total(self):
        return sum(self.values())

    def copy(self):
        return Counter(self)

    def _combine(self, other, combine):
        counts = {item: combine(self[item], other[item]) for item in {**self, **other}}
        return Counter({item: count for item, count in counts.items() if count > 0})

    def __add__(self, other):
        return self._combine(other, lambda a, b: a + b)

    def __sub__(self, other):
        return self._combine(other, lambda a, b: a - b)

    def __or__(self, other):
        return self._combine(other, max)

    def __and__(self, other):
        return self._combine(other, min)

    def __repr__(self):
        return f"Counter({dict(self.most_common()) or ''})"


class deque:
    """A sequence that grows and shrinks quickly at both ends."""

    def __init__(self, iterable=(), maxlen=None):
        # The items are `_left` backwards, then `_right`.
        self._left, self._right, self.maxlen = [], [], maxlen
        self.extend(iterable)

    def append(self, item):
        self._right.append(item)
        if self.maxlen is not None and len(self) > self.maxlen:
            self.popleft()

    def appendleft(self, item):
        self._left.append(item)
        if self.maxlen is not None and len(self) > self.maxlen:
            self.pop()

    def _pop(self, near, far):
        if not near:
            if not far:
                raise IndexError("pop from an empty deque")
            half = (len(far) + 1) // 2
            near.extend(far[half - 1 :: -1])
            del far[:half]
        return near.pop()

    def pop(self):
        return self._pop(self._right, self._left)

    def popleft(self):
        return self._pop(self._left, self._right)

    def extend(self, iterable):
        for item in iterable:
            self.append(item)

    def extendleft(self, iterable):
        for item in iterable:
            self.appendleft(item)

    def rotate(self, n=1):
        items = self._list()
        cut = -n % (len(items) or 1)
        items[:] = items[cut:] + items[:cut]

    def _list(self):
        self._right[:0] = reversed(self._left)
        self._left.clear()
        return self._right

    def reverse(self):
        self._left, self._right = self._right, self._left

    def clear(self):
        self._list().clear()

    def copy(self):
        return deque(self, self.maxlen)

    __copy__ = copy

    def count(self, value):
        return self._list().count(value)

    def index(self, value):
        return self._list().index(value)

    def remove(self, value):
        self._list().remove(value)

    def _place(self, index):
        if not -len(self) <= index < len(self):
            raise IndexError("deque index out of range")
        index = index % len(self) - len(self._left)
        return (self._right, index) if index >= 0 else (self._left, -1 - index)

    def __getitem__(self, index):
        items, index = self._place(index)
        return items[index]

    def __setitem__(self, index, value):
        items, index = self._place(index)
        items[index] = value

    def __len__(self):
        return len(self._left) + len(self._right)

    def __iter__(self):
        return iter(self._left[::-1] + self._right)

    def __eq__(self, other):
        return isinstance(other, deque) and list(self) == list(other)

    def __repr__(self):
        return f"deque({list(self)}{'' if self.maxlen is None else f', maxlen={self.maxlen}'})"
