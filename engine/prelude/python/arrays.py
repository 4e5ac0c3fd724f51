"""Reductions of an array or tuple by one work-item."""

from numbers import is_nan


def total(values, start=0):
    result = start
    for value in values:
        result += value
    return result


def product(values, start=1):
    result = start
    for value in values:
        result *= value
    return result


def any_true(values):
    for value in values:
        if value:
            return True
    return False


def all_true(values):
    for value in values:
        if not value:
            return False
    return True


def least(values):
    result = values[0]
    for value in values:
        result = min(result, value)
    return result


def greatest(values):
    result = values[0]
    for value in values:
        result = max(result, value)
    return result


def array_sum(array):
    return total(array.flat)


def array_prod(array):
    return product(array.flat)


def array_mean(array):
    return total(array.flat, 0.0) / array.size


def array_any(array):
    return any_true(array.flat)


def array_all(array):
    return all_true(array.flat)


def array_argmin(array):
    best, where = array.flat[0], 0
    for index, value in enumerate(array.flat):
        if not is_nan(best) and not value >= best:
            best, where = value, index
    return where


def array_argmax(array):
    best, where = array.flat[0], 0
    for index, value in enumerate(array.flat):
        if not is_nan(best) and not value <= best:
            best, where = value, index
    return where


def array_min(array):
    return array.flat[array_argmin(array)]


def array_max(array):
    return array.flat[array_argmax(array)]


def array_fill(array, value):
    array[...] = value


def dot(left, right):
    assert len(left) == len(right), "the two arrays of dot() differ in length"
    result = 0
    for a, b in zip(left, right):
        result += a * b
    return result


def contains(values, wanted):
    for value in values:
        if value == wanted:
            return True
    return False
