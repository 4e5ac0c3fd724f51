def _duplicate(value, inner, remember):
    cls = type(value)
    if isinstance(value, (tuple, frozenset)):
        items = [inner(item) for item in value]
        return cls(*items) if hasattr(cls, "_fields") else cls(items)
    if isinstance(value, type) or "__module__" not in getattr(cls, "__dict__", ()):
        if cls not in (list, dict, set):
            return cls(value) if cls is bytearray else value.copy() if hasattr(value, "copy") else value
        made = remember(cls())
    elif isinstance(value, (int, float, str)) or hasattr(cls, "__members__"):
        return value
    else:
        made = remember(object.__new__(cls))
        vars(made).update({name: inner(attribute) for name, attribute in vars(value).items()})
    if isinstance(value, dict):
        dict.update(made, {inner(key): inner(item) for key, item in value.items()})
    elif isinstance(value, (list, set)):
        (made.extend if isinstance(value, list) else made.update)([inner(item) for item in value])
    return made


def copy(x):
    """A new container or object with the same contents."""
    return x.__copy__() if hasattr(type(x), "__copy__") else _duplicate(x, lambda item: item, lambda made: made)


def deepcopy(x, memo=None):
    """A copy of a value and of all that it holds."""
    memo = {} if memo is None else memo
    if x is None or type(x) in (bool, int, float, complex, str):
        return x
    if id(x) not in memo:
        if hasattr(type(x), "__deepcopy__"):
            memo[id(x)] = x.__deepcopy__(memo)
        else:
            memo[id(x)] = _duplicate(x, lambda item: deepcopy(item, memo), lambda made: memo.setdefault(id(x), made))
    return memo[id(x)]
