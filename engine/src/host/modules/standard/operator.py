def itemgetter(*items):
    """A function that takes these items from its argument."""
    if len(items) == 1:
        return lambda value: value[items[0]]
    return lambda value: tuple([value[item] for item in items])


def attrgetter(*names):
    """A function that takes these attributes from its argument."""

    def follow(value, path):
        for name in path.split("."):
            value = getattr(value, name)
        return value

    if len(names) == 1:
        return lambda value: follow(value, names[0])
    return lambda value: tuple([follow(value, name) for name in names])


def methodcaller(name, /, *args, **kwargs):
    """A function that calls this method of its argument."""
    return lambda value: getattr(value, name)(*args, **kwargs)
