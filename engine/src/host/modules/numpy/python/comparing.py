import numpy as np

# Large arrays are compared this many elements at a time, so that the intermediate ones stay in the cache.
_BLOCK = 1 << 15


def isclose(a, b, rtol=1e-05, atol=1e-08, equal_nan=False):
    """Whether `abs(a - b) <= atol + rtol * abs(b)`, element by element."""
    a, b = [x if type(x) in (int, float, complex) else np.asarray(x) for x in (a, b)]
    if np.size(a) > _BLOCK and np.shape(a) == np.shape(b) and np.isscalar(rtol) and np.isscalar(atol):
        close, left, right = np.zeros(a.size, bool), a.reshape(-1), b.reshape(-1)
        for start in range(0, a.size, _BLOCK):
            block = slice(start, start + _BLOCK)
            close[block] = isclose(left[block], right[block], rtol, atol, equal_nan)
        return close.reshape(a.shape)
    b = b * 1.0 if np.result_type(b).kind in "biu" else b
    with np.errstate(invalid="ignore", over="ignore"):
        close = np.less_equal(abs(a - b), atol + rtol * abs(b)) & np.isfinite(b) | (a == b)
    return close | np.isnan(a) & np.isnan(b) if equal_nan else close


def allclose(a, b, rtol=1e-05, atol=1e-08, equal_nan=False):
    """Whether all elements are close."""
    return bool(isclose(a, b, rtol, atol, equal_nan).all())


def array_equal(a1, a2, equal_nan=False):
    """Whether the shapes and all elements are equal."""
    a1, a2 = np.asarray(a1), np.asarray(a2)
    if a1.shape != a2.shape:
        return False
    return bool(np.all((a1 == a2) | np.isnan(a1) & np.isnan(a2) if equal_nan else a1 == a2))


def array_equiv(a1, a2):
    """Whether all elements are equal after broadcasting."""
    try:
        return array_equal(*np.broadcast_arrays(a1, a2))
    except ValueError:
        return False


def isposinf(x):
    """Whether it is positive infinity."""
    return np.isinf(x) & ~np.signbit(x)


def isneginf(x):
    """Whether it is negative infinity."""
    return np.isinf(x) & np.signbit(x)


def iscomplex(x):
    """Whether the imaginary part is not zero."""
    return np.asarray(x).imag != 0


def isreal(x):
    """Whether the imaginary part is zero."""
    return np.asarray(x).imag == 0


def iscomplexobj(x):
    """Whether the dtype is complex."""
    return np.asarray(x).dtype.kind == "c"


def isrealobj(x):
    """Whether the dtype is not complex."""
    return not iscomplexobj(x)


def isscalar(element):
    """Whether it is one number or string, and no array."""
    return isinstance(element, (np.generic, int, float, complex, str, bytes))


def iterable(y):
    """Whether it can be looped over."""
    try:
        iter(y)
    except TypeError:
        return False
    return True


def isfortran(a):
    """Whether it is in Fortran order, and not in C order too."""
    return a.flags.f_contiguous and not a.flags.c_contiguous
