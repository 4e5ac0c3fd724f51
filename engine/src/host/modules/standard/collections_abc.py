def _kind(name, test):
    return type(name, (), {"__instancecheck__": test, "__class_getitem__": lambda cls, item: cls})


def _has(value, *names):
    return any(hasattr(value, name) for name in names)


def _is_iterable(value):
    try:
        iter(value)
    except TypeError:
        return False
    return True


Callable = _kind("Callable", callable)
Iterable = _kind("Iterable", _is_iterable)
Iterator = _kind("Iterator", lambda value: _has(value, "__next__"))
Generator = _kind("Generator", lambda value: _has(value, "send"))
Mapping = _kind("Mapping", lambda value: isinstance(value, dict))
Sequence = _kind("Sequence", lambda value: isinstance(value, (list, tuple, range, str, bytes)))
