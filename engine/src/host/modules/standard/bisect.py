def _first(a, lo, hi, key, is_past):
    hi = len(a) if hi is None else hi
    while lo < hi:
        middle = (lo + hi) // 2
        if is_past(a[middle] if key is None else key(a[middle])):
            hi = middle
        else:
            lo = middle + 1
    return lo


def bisect_left(a, x, lo=0, hi=None, *, key=None):
    """Where x belongs in a sorted sequence, before its equals."""
    return _first(a, lo, hi, key, lambda item: not item < x)


def bisect_right(a, x, lo=0, hi=None, *, key=None):
    """Where x belongs in a sorted sequence, after its equals."""
    return _first(a, lo, hi, key, lambda item: x < item)


def insort(a, x, lo=0, hi=None, *, key=None):
    """Inserts x into a sorted list."""
    a.insert(bisect_right(a, x if key is None else key(x), lo, hi, key=key), x)


bisect = bisect_right
