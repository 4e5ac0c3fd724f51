import operator

MISSING = object()


class FrozenInstanceError(AttributeError):
    """A field of a frozen data class was assigned to."""


class Field:
    """One field of a data class."""


def field(*, default=MISSING, default_factory=MISSING, init=True, repr=True, compare=True, kw_only=False):
    """A field with options."""
    described = Field()
    vars(described).update(
        default=default, default_factory=default_factory, init=init, repr=repr, compare=compare, kw_only=kw_only
    )
    return described


def _gather_fields(cls, kw_only):
    gathered = {}
    for base in reversed(cls.__mro__):
        gathered.update(getattr(base, "__dataclass_fields__", {}))
    for name, annotation in cls.__annotations__.items():
        if annotation == "ClassVar":
            continue
        given = getattr(cls, name, MISSING)
        if isinstance(given, (list, dict, set)):
            raise ValueError(f"mutable default {type(given)} for field {name} is not allowed: use default_factory")
        described = gathered[name] = given if isinstance(given, Field) else field(default=given)
        described.name, described.type = name, annotation
        described.kw_only |= kw_only
        if described.default is not MISSING:
            setattr(cls, name, described.default)
        elif described is given:
            delattr(cls, name)
    return gathered


def _initializer(cls):
    def __init__(self, /, *args, **given):
        names = cls.__match_args__
        if len(args) > len(names):
            raise TypeError(f"{cls.__name__}.__init__() takes {len(names) + 1} positional arguments")
        for name in given:
            if name not in cls.__dataclass_fields__ or name in names[: len(args)]:
                raise TypeError(f"{cls.__name__}.__init__() got an unexpected keyword argument '{name}'")
        given.update(zip(names, args, strict=False))
        for each in fields(cls):
            value = given.get(each.name, each.default)
            if value is MISSING and each.default_factory is not MISSING:
                value = each.default_factory()
            if value is not MISSING:
                object.__setattr__(self, each.name, value)
            elif each.init:
                raise TypeError(f"{cls.__name__}.__init__() missing 1 required positional argument: '{each.name}'")
        if hasattr(self, "__post_init__"):
            self.__post_init__()

    return __init__


def _show(self):
    shown = [f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr]
    return f"{type(self).__qualname__}({', '.join(shown)})"


def _key(self):
    return tuple([getattr(self, each.name) for each in fields(self) if each.compare])


def _comparison(compare):
    return lambda self, other: compare(_key(self), _key(other)) if type(self) is type(other) else NotImplemented


def _refuse(self, name, value=None):
    raise FrozenInstanceError(f"cannot assign to field '{name}'")


def dataclass(cls=None, /, *, init=True, repr=True, eq=True, order=False, frozen=False, kw_only=False, slots=False):
    """Writes `__init__`, `__repr__` and comparisons from a class's annotated names."""

    def decorate(cls):
        cls.__dataclass_fields__ = _gather_fields(cls, kw_only)
        cls.__match_args__ = tuple([each.name for each in fields(cls) if each.init and not each.kw_only])
        methods = {"__init__": _initializer(cls)} if init else {}
        if repr:
            methods["__repr__"] = _show
        for name in ["eq"] * eq + ["lt", "le", "gt", "ge"] * order:
            methods[f"__{name}__"] = _comparison(getattr(operator, name))
        if eq:
            methods["__hash__"] = (lambda self: hash(_key(self))) if frozen else None
        if frozen:
            methods["__setattr__"] = methods["__delattr__"] = _refuse
        for name, method in methods.items():
            if name not in vars(cls):
                setattr(cls, name, method)
        return cls

    return decorate if cls is None else decorate(cls)


def fields(class_or_instance):
    """The fields of a data class."""
    return tuple(class_or_instance.__dataclass_fields__.values())


def is_dataclass(obj):
    """Whether it is a data class, or an instance of one."""
    return hasattr(obj, "__dataclass_fields__")


def _unfold(value, build):
    if is_dataclass(value):
        return build([(each.name, _unfold(getattr(value, each.name), build)) for each in fields(value)])
    if type(value) in (list, tuple):
        return type(value)([_unfold(item, build) for item in value])
    return {key: _unfold(item, build) for key, item in value.items()} if isinstance(value, dict) else value


def asdict(obj):
    """The fields as a dict."""
    return _unfold(obj, dict)


def astuple(obj):
    """The fields as a tuple."""
    return _unfold(obj, lambda pairs: tuple([value for _, value in pairs]))


def replace(obj, /, **changes):
    """A copy with some fields changed."""
    return type(obj)(**{**{each.name: getattr(obj, each.name) for each in fields(obj) if each.init}, **changes})
