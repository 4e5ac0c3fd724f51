from functools import wraps

import numpy as np


class errstate:
    """`seterr` for the length of a `with` block."""

    def __init__(self, **settings):
        self._settings = settings

    def __enter__(self):
        self._before = np.seterr(**self._settings)

    def __exit__(self, *exception):
        np.seterr(**self._before)

    def __call__(self, function):
        @wraps(function)
        def inside(*args, **kwargs):
            with errstate(**self._settings):
                return function(*args, **kwargs)

        return inside


class printoptions:
    """`set_printoptions` for the length of a `with` block."""

    def __init__(self, *args, **kwargs):
        self._args, self._kwargs = args, kwargs

    def __enter__(self):
        self._before = np.get_printoptions()
        np.set_printoptions(*self._args, **self._kwargs)
        return np.get_printoptions()

    def __exit__(self, *exception):
        np.set_printoptions(**self._before)


def array_str(a, max_line_width=None, precision=None, suppress_small=None):
    """`str(a)`, with options of its own."""
    return np.array2string(a, max_line_width, precision, suppress_small)


def array_repr(arr, max_line_width=None, precision=None, suppress_small=None):
    """`repr(arr)`, with options of its own."""
    with printoptions(precision, linewidth=max_line_width, suppress=suppress_small):
        return repr(arr)
