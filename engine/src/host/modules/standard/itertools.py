import math
import operator


def _sized(items, length):
    # A generator expression over a range tells its length, so that `list` refuses one that is too long at once.
    return items if length < 2**20 else (next(items) for _ in range(min(length, 2**62)))


def count(start=0, step=1):
    """`start`, `start + step`, and so on without end."""
    while True:
        yield start
        start = start + step


def cycle(iterable, /):
    """The items, again and again."""
    saved = []
    for item in iterable:
        saved.append(item)
        yield item
    while saved:
        yield from saved


def repeat(object, times=None):
    """One value so many times, or without end."""
    return (object for _ in (count() if times is None else range(times)))


def accumulate(iterable, func=None, *, initial=None):
    """The running totals."""
    total, is_started = initial, initial is not None
    if is_started:
        yield total
    for item in iterable:
        total = (func or operator.add)(total, item) if is_started else item
        is_started = True
        yield total


def chain(*iterables):
    """The items of each iterable in turn; `chain.from_iterable` takes them as one argument."""
    return chain.from_iterable(iterables)


chain.from_iterable = lambda iterables: (item for iterable in iterables for item in iterable)


def compress(data, selectors):
    """The items whose selectors are true."""
    return (item for item, is_selected in zip(data, selectors, strict=False) if is_selected)


def dropwhile(predicate, iterable, /):
    """The items from the first for which `predicate` is false."""
    iterator = iter(iterable)
    for item in iterator:
        if not predicate(item):
            yield item
            yield from iterator


def takewhile(predicate, iterable, /):
    """The items before the first for which `predicate` is false."""
    for item in iterable:
        if not predicate(item):
            return
        yield item


def filterfalse(predicate, iterable, /):
    """The items for which `predicate` is false."""
    return (item for item in iterable if not (predicate or bool)(item))


def groupby(iterable, key=None):
    """Pairs of a key and the run of neighbouring items that have it."""
    current, run = None, []
    for item in iterable:
        its_key = item if key is None else key(item)
        if run and its_key != current:
            yield current, iter(run)
            run = []
        current = its_key
        run.append(item)
    if run:
        yield current, iter(run)


def islice(iterable, /, *bounds):
    """The items that a slice with these bounds selects."""
    chosen = slice(*bounds)
    start, step = chosen.start or 0, chosen.step or 1
    if start < 0 or step < 1 or (chosen.stop or 0) < 0:
        raise ValueError("Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize.")
    positions = count() if chosen.stop is None else range(chosen.stop)
    return (item for at, item in zip(positions, iterable, strict=False) if at >= start and (at - start) % step == 0)


def pairwise(iterable, /):
    """Each item with the next."""
    iterator = iter(iterable)
    earlier = next(iterator, None)
    for item in iterator:
        yield earlier, item
        earlier = item


def batched(iterable, n):
    """Tuples of n items; the last may be shorter."""
    if n < 1:
        raise ValueError("n must be at least one")
    iterator = iter(iterable)
    return iter(lambda: tuple(islice(iterator, n)), ())


def starmap(function, iterable, /):
    """The function's result for each tuple of arguments."""
    return (function(*arguments) for arguments in iterable)


def tee(iterable, n=2, /):
    """Independent iterators over the same items."""
    iterator, seen = iter(iterable), []

    def branch():
        for position in count():
            if position == len(seen):
                seen.extend(islice(iterator, 1))
            if position == len(seen):
                return
            yield seen[position]

    return tuple([branch() for _ in range(n)])


def zip_longest(*iterables, fillvalue=None):
    """`zip` that fills in for the iterables that end first."""
    iterators, end = [iter(iterable) for iterable in iterables], object()
    while True:
        items = [next(iterator, end) for iterator in iterators]
        if all(item is end for item in items):
            return
        yield tuple([fillvalue if item is end else item for item in items])


def product(*iterables, repeat=1):
    """Every tuple of one item from each iterable, as nested loops give them."""
    pools = [tuple(iterable) for iterable in iterables] * repeat
    return _sized(_product(pools, ()), math.prod(map(len, pools)))


def _product(pools, chosen):
    if len(chosen) == len(pools):
        yield chosen
    elif len(chosen) + 1 == len(pools):
        for item in pools[-1]:
            yield chosen + (item,)
    else:
        for item in pools[len(chosen)]:
            yield from _product(pools, chosen + (item,))


def _choices(pool, r, remaining):
    if r < 0:
        raise ValueError("r must be non-negative")
    if r == 0:
        yield ()
        return
    for position, item in enumerate(pool):
        for rest in _choices(remaining(pool, position), r - 1, remaining):
            yield (item,) + rest


def permutations(iterable, r=None):
    """Every ordering of r of the items."""
    pool = tuple(iterable)
    r = len(pool) if r is None else r
    # Twenty-one factors already pass any length that a range can have.
    length = 0 if not 0 <= r <= len(pool) else math.perm(len(pool), min(r, 21))
    return _sized(_choices(pool, r, lambda pool, at: pool[:at] + pool[at + 1 :]), length)


def combinations(iterable, r):
    """Every choice of r of the items."""
    pool = tuple(iterable)
    length = 0 if not 0 <= r <= len(pool) else math.comb(len(pool), min(r, len(pool) - r, 64))
    return _sized(_choices(pool, r, lambda pool, at: pool[at + 1 :]), length)


def combinations_with_replacement(iterable, r):
    """Every choice of r of the items, which may repeat."""
    return _choices(tuple(iterable), r, lambda pool, at: pool[at:])
