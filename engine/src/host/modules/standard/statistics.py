import math
from collections import Counter


class StatisticsError(ValueError):
    """There are too few data."""


def _at_least(count, data, name):
    data = list(data)
    if len(data) < count:
        raise StatisticsError(f"{name} requires at least {'one data point' if count == 1 else 'two data points'}")
    return data


def _as_integers(data):
    ratios = [(item, 1) if isinstance(item, int) else float(item).as_integer_ratio() for item in data]
    scale = max(denominator for _, denominator in ratios)
    return [numerator * (scale // denominator) for numerator, denominator in ratios], scale


def _quotient(data, numerator, denominator):
    is_whole = numerator % denominator == 0 and all(isinstance(item, int) for item in data)
    return numerator // denominator if is_whole else numerator / denominator


def mean(data):
    """The average, rounded only once."""
    data = _at_least(1, data, "mean")
    if not all(map(math.isfinite, data)):
        return sum(data)
    integers, scale = _as_integers(data)
    return _quotient(data, sum(integers), scale * len(data))


def fmean(data):
    """The average, as a float."""
    data = _at_least(1, data, "fmean")
    return math.fsum(data) / len(data)


def geometric_mean(data):
    """The n-th root of the product."""
    return math.exp(fmean(map(math.log, data)))


def median(data):
    """The middle value, or the average of the middle two."""
    data = sorted(_at_least(1, data, "median"))
    middle = len(data) // 2
    return data[middle] if len(data) % 2 else (data[middle - 1] + data[middle]) / 2


def mode(data):
    """The commonest value."""
    return Counter(_at_least(1, data, "mode")).most_common(1)[0][0]


def _spread(data, lost, name):
    data = _at_least(1 + lost, data, name)
    (integers, scale), count = _as_integers(data), len(data)
    return data, count * sum(item * item for item in integers) - sum(integers) ** 2, count * (count - lost) * scale**2


def _root(data, numerator, denominator):
    shift = max(0, 64 + (denominator.bit_length() - numerator.bit_length()) // 2)
    root = math.isqrt((numerator << 2 * shift) // denominator)
    return (root | (root * root * denominator != numerator << 2 * shift)) / (1 << shift)


def variance(data):
    """The variance of a sample."""
    return _quotient(*_spread(data, 1, "variance"))


def pvariance(data):
    """The variance of a population."""
    return _quotient(*_spread(data, 0, "pvariance"))


def stdev(data):
    """The standard deviation of a sample."""
    return _root(*_spread(data, 1, "stdev"))


def pstdev(data):
    """The standard deviation of a population."""
    return _root(*_spread(data, 0, "pstdev"))
