import collections
import collections.abc


class _Hint:
    def __init__(self, name):
        self._name = name

    def __getitem__(self, item):
        return self

    def __or__(self, other):
        return self

    __ror__ = __or__

    def __repr__(self):
        return f"typing.{self._name}"


TYPE_CHECKING = False
Annotated = _Hint("Annotated")
Any = _Hint("Any")
ClassVar = _Hint("ClassVar")
Final = _Hint("Final")
Literal = _Hint("Literal")
NoReturn = _Hint("NoReturn")
Optional = _Hint("Optional")
Self = _Hint("Self")
TypeAlias = _Hint("TypeAlias")
Union = _Hint("Union")
Dict = dict
List = list
Set = set
Tuple = tuple
Type = type
Callable = collections.abc.Callable
Generator = collections.abc.Generator
Iterable = collections.abc.Iterable
Iterator = collections.abc.Iterator
Mapping = collections.abc.Mapping
Sequence = collections.abc.Sequence


def TypeVar(name, *constraints, **options):
    """A type variable, which nothing checks."""
    return _Hint(name)


def cast(typ, val):
    """The value, unchanged."""
    return val


class Generic:
    """A base that lets a class be subscripted."""

    def __class_getitem__(cls, item):
        return cls


class Protocol(Generic):
    """A base that describes an interface, which nothing checks."""


class NamedTuple(collections._Record):
    """A base for named tuples, whose fields are the annotated names."""

    def __init_subclass__(cls):
        if NamedTuple in cls.__bases__:
            fields = tuple(cls.__annotations__)
            collections._give_fields(cls, fields, {name: vars(cls)[name] for name in fields if name in vars(cls)})
