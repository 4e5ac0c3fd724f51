from collections import namedtuple

_CacheInfo = namedtuple("CacheInfo", "hits misses maxsize currsize")


def reduce(function, iterable, /, *initial):
    """Folds the items from the left."""
    iterator = iter(iterable)
    try:
        result = initial[0] if initial else next(iterator)
    except StopIteration:
        raise TypeError("reduce() of empty iterable with no initial value") from None
    for item in iterator:
        result = function(result, item)
    return result


class partial:
    """A function with some of its arguments filled in."""

    def __init__(self, func, /, *args, **keywords):
        self.func, self.args, self.keywords = func, args, keywords

    def __call__(self, /, *args, **keywords):
        return self.func(*self.args, *args, **{**self.keywords, **keywords})


def update_wrapper(wrapper, wrapped):
    """Gives `wrapper` the name and the docstring of `wrapped`."""
    for name in ("__module__", "__name__", "__qualname__", "__doc__"):
        if hasattr(wrapped, name):
            setattr(wrapper, name, getattr(wrapped, name))
    wrapper.__dict__.update(getattr(wrapped, "__dict__", {}))
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped):
    """`update_wrapper` as a decorator."""
    return lambda wrapper: update_wrapper(wrapper, wrapped)


def lru_cache(maxsize=128, typed=False):
    """A decorator that remembers a function's latest results."""
    if callable(maxsize):
        return lru_cache()(maxsize)

    def decorate(function):
        results, hits, misses = {}, 0, 0

        @wraps(function)
        def cached(*args, **kwargs):
            nonlocal hits, misses
            key = args + (cached, *kwargs.items()) if kwargs else args
            key += tuple(map(type, args)) if typed else ()
            if key in results:
                hits += 1
                result = results[key] = results.pop(key)
                return result
            misses += 1
            result = results[key] = function(*args, **kwargs)
            if maxsize is not None and len(results) > maxsize:
                del results[next(iter(results))]
            return result

        def cache_clear():
            nonlocal hits, misses
            results.clear()
            hits = misses = 0

        cached.cache_info = lambda: _CacheInfo(hits, misses, maxsize, len(results))
        cached.cache_clear = cache_clear
        return cached

    return decorate


def cache(function, /):
    """A decorator that remembers all of a function's results."""
    return lru_cache(None)(function)


class cached_property:
    """A property that is computed once."""

    def __init__(self, func):
        self.func = func

    def __get__(self, instance, owner=None):
        if instance is None:
            return self
        value = instance.__dict__[self.func.__name__] = self.func(instance)
        return value


def cmp_to_key(compare):
    """A sort key from a function that compares two values."""

    class Key:
        def __init__(self, value):
            self.value = value

        def __lt__(self, other):
            return compare(self.value, other.value) < 0

    return Key


def total_ordering(cls):
    """Fills in a class's comparisons from `==` and any one other."""
    ways_to_less = {
        "__lt__": lambda a, b: a < b,
        "__gt__": lambda a, b: not (a > b or a == b),
        "__le__": lambda a, b: a <= b and a != b,
        "__ge__": lambda a, b: not a >= b,
    }
    given = [name for name in ways_to_less if hasattr(cls, name)]
    if not given:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    less = ways_to_less[given[0]]
    derived = {
        "__lt__": less,
        "__gt__": lambda a, b: not (less(a, b) or a == b),
        "__le__": lambda a, b: less(a, b) or a == b,
        "__ge__": lambda a, b: not less(a, b),
    }
    for name, method in derived.items():
        if name not in given:
            setattr(cls, name, method)
    return cls
