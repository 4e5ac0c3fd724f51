def filter(function, iterable):
    """The items for which `function` is true, or that are true themselves."""
    return (item for item in iterable if (item if function is None else function(item)))


def _call_until(function, sentinel):
    while not (item := function()) == sentinel:
        yield item


def _match_sequence(count, star, subject):
    if not isinstance(subject, (list, tuple, range)):
        return None
    if star is None:
        return subject if len(subject) == count else None
    end = len(subject) - (count - star - 1)
    if end < star:
        return None
    return [*subject[:star], list(subject[star:end]), *subject[end:]]


def _match_mapping(keys, subject):
    if isinstance(subject, dict) and all(key in subject for key in keys):
        return [subject[key] for key in keys]
    return None


def _match_class(cls, count, keywords, subject):
    if not isinstance(subject, cls):
        return None
    if count == 1 and cls in (bool, int, float, str, bytes, list, tuple, dict, set, frozenset):
        return [subject]
    names = getattr(cls, "__match_args__", ())
    if count > len(names):
        raise TypeError(f"{cls.__name__}() accepts {len(names)} positional sub-patterns ({count} given)")
    names = [*names[:count], *keywords]
    return [getattr(subject, name) for name in names] if all(hasattr(subject, name) for name in names) else None
