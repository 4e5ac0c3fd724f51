import math

import numba


def _error_function(x):
    return math.erf(x)


def erf(x):
    """The error function of each element."""
    return _erf(x)


_erf = numba.vectorize(_error_function)
