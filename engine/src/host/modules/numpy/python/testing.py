import numpy as np


def _message(header, err_msg, remarks=(), shown=()):
    lines = ["\n" + header]
    if err_msg:
        fits = "\n" not in err_msg and len(err_msg) < 79 - len(header)
        lines = [f"{lines[0]} {err_msg}"] if fits else lines + [err_msg]
    lines += remarks
    for name, value in zip(("ACTUAL", "DESIRED"), shown):
        text = np.array_repr(value, precision=6) if isinstance(value, np.ndarray) else repr(value)
        parts = text.split("\n")
        lines.append(f" {name}: " + ("\n".join(parts[:3]) + "..." if len(parts) > 4 else text))
    return "\n".join(lines)


def _differences(x, y, wrong):
    count = np.count_nonzero(wrong)
    remarks = [f"Mismatched elements: {count} / {wrong.size} ({100 * count / wrong.size:.3g}%)"]
    if wrong.ndim:
        places = np.transpose(np.unravel_index(np.flatnonzero(wrong)[:5], wrong.shape)).tolist()
        heading = "Mismatch at index:" if count == 1 else "Mismatch at indices:"
        remarks.append("First 5 mismatches are at indices:" if count > 5 else heading)
        remarks += [f" {at}: {x[tuple(at)]!s} (ACTUAL), {y[tuple(at)]!s} (DESIRED)" for at in places]
    if x.dtype == y.dtype == bool:
        return remarks
    x, y = x[wrong], y[wrong]
    with np.errstate(all="ignore"):
        error = np.minimum(x - y, y - x) if np.result_type(x, y).kind == "u" else abs(x - y)
        relative = (error / abs(y))[y != 0].max() if y.any() else np.inf
    for kind, worst in (("absolute", error.max()), ("relative", relative)):
        remarks.append(f"Max {kind} difference among violations: {np.array2string(np.asarray(worst))}")
    return remarks


def _compare(agree, actual, desired, header, err_msg, verbose, strict=False, equal_nan=True):
    x, y = np.asarray(actual), np.asarray(desired)

    def fail(*remarks):
        raise AssertionError(_message(header, "\n".join([str(err_msg), *remarks]), shown=(x, y) if verbose else ()))

    if x.shape != y.shape and (strict or x.ndim and y.ndim):
        fail(f"(shapes {x.shape}, {y.shape} mismatch)")
    if strict and x.dtype != y.dtype:
        fail(f"(dtypes {x.dtype}, {y.dtype} mismatch)")
    with np.errstate(all="ignore"):
        wrong = ~agree(x, y)
    if not wrong.any():
        return
    if equal_nan:
        if np.any(np.isnan(x) != np.isnan(y)):
            fail("nan location mismatch:")
        wrong = wrong & ~np.isnan(x)
    if wrong.any():
        fail(*_differences(*np.broadcast_arrays(x, y), np.asarray(wrong)))


def assert_array_equal(actual, desired, err_msg="", verbose=True, *, strict=False):
    """Fails unless the shapes and elements are equal; NaN equals NaN."""
    _compare(np.equal, actual, desired, "Arrays are not equal", err_msg, verbose, strict)


def assert_allclose(actual, desired, rtol=1e-07, atol=0, equal_nan=True, err_msg="", verbose=True, *, strict=False):
    """Fails unless `abs(actual - desired) <= atol + rtol * abs(desired)` throughout."""
    header = f"Not equal to tolerance rtol={rtol:g}, atol={atol:g}"
    _compare(lambda x, y: np.isclose(x, y, rtol, atol), actual, desired, header, err_msg, verbose, strict, equal_nan)


def assert_array_less(x, y, err_msg="", verbose=True, *, strict=False):
    """Fails unless `x < y` throughout."""
    _compare(np.less, x, y, "Arrays are not strictly ordered `x < y`", err_msg, verbose, strict)


def _within(decimal):
    return lambda x, y: (abs(x - y * 1.0) < np.float64(1.5 * 10.0**-decimal)) | (x == y)


def assert_array_almost_equal(actual, desired, decimal=6, err_msg="", verbose=True):
    """Fails unless `abs(actual - desired) < 1.5 * 10**-decimal` throughout."""
    _compare(_within(decimal), actual, desired, f"Arrays are not almost equal to {decimal} decimals", err_msg, verbose)


def _check_items(holds, actual, desired, header, err_msg, verbose):
    both_nan = all(isinstance(item, (float, complex, np.inexact)) and np.isnan(item) for item in (actual, desired))
    if not holds and not both_nan:
        raise AssertionError(_message(header, str(err_msg), shown=(actual, desired) if verbose else ()))


_SINGLE = (np.generic, np.dtype, type)


def _is_array(value):
    return isinstance(value, (list, tuple)) or hasattr(value, "shape") and not isinstance(value, _SINGLE)


def assert_almost_equal(actual, desired, decimal=7, err_msg="", verbose=True):
    """`assert_array_almost_equal`, for numbers too."""
    if _is_array(actual) or _is_array(desired):
        return assert_array_almost_equal(actual, desired, decimal, err_msg, verbose)
    header = f"Arrays are not almost equal to {decimal} decimals"
    _check_items(actual == desired or _within(decimal)(actual, desired), actual, desired, header, err_msg, verbose)


def assert_approx_equal(actual, desired, significant=7, err_msg="", verbose=True):
    """Fails unless two numbers agree to so many significant digits."""
    actual, desired = float(actual), float(desired)
    with np.errstate(all="ignore"):
        scale = 10.0 ** np.floor(np.log10((abs(actual) + abs(desired)) / 2))
        holds = actual == desired or abs(actual / scale - desired / scale) < 10.0 ** (1 - significant)
    _check_items(holds, actual, desired, f"Items are not equal to {significant} significant digits:", err_msg, verbose)


def assert_equal(actual, desired, err_msg="", verbose=True, *, strict=False):
    """Fails unless numbers, arrays, or lists and dicts of them, are equal."""
    if isinstance(desired, dict):
        assert_(isinstance(actual, dict) and set(actual) == set(desired), f"the keys differ\n{err_msg}")
        for key in desired:
            assert_equal(actual[key], desired[key], f"key={key!r}\n{err_msg}", verbose)
    elif isinstance(actual, (list, tuple)) and isinstance(desired, (list, tuple)):
        assert_equal(len(actual), len(desired), err_msg, verbose)
        for number, pair in enumerate(zip(actual, desired)):
            assert_equal(*pair, f"item={number}\n{err_msg}", verbose)
    elif _is_array(actual) or _is_array(desired):
        assert_array_equal(actual, desired, err_msg, verbose, strict=strict)
    else:
        are_zeros = all(isinstance(item, (int, float, np.floating)) and item == 0 for item in (actual, desired))
        holds = np.signbit(actual) == np.signbit(desired) if are_zeros else actual == desired
        _check_items(holds, actual, desired, "Items are not equal:", err_msg, verbose)


def assert_array_almost_equal_nulp(x, y, nulp=1):
    """Fails unless the elements are within `nulp` units in the last place."""
    close = abs(np.subtract(x, y)) <= nulp * np.spacing(np.maximum(np.abs(x), np.abs(y)))
    assert_(np.all(close), f"Arrays are not equal to {nulp} ULP")


def assert_array_max_ulp(a, b, maxulp=1, dtype=None):
    """Fails if more than `maxulp` floats lie from one element to the other. Gives those distances."""
    common = np.result_type(a, b, 1.0) if dtype is None else np.dtype(dtype)
    bits = [np.array(each, common, ndmin=1).view(f"i{common.itemsize}").astype(int) for each in (a, b)]
    first, second = [np.where(each < 0, -(1 << 8 * common.itemsize - 1) - each, each) for each in bits]
    distance = (np.maximum(first, second) - np.minimum(first, second)).astype(np.uint64).astype(common)
    worst = distance.max(initial=0)
    assert_(worst <= maxulp, f"Arrays are not almost equal up to {maxulp:g} ULP (max difference is {worst:g} ULP)")
    return distance


def assert_(val, msg=""):
    """Fails unless the value is true."""
    if not val:
        raise AssertionError(msg)


def assert_raises_regex(exception_class, expected_regexp, *args, **kwargs):
    """Fails unless the call, or the `with` block, raises the exception with a matching text."""
    import pytest

    expectation = pytest.raises(exception_class, match=expected_regexp)
    if not args:
        return expectation
    with expectation:
        args[0](*args[1:], **kwargs)


def assert_raises(exception_class, *args, **kwargs):
    """Fails unless the call, or the `with` block, raises the exception."""
    return assert_raises_regex(exception_class, None, *args, **kwargs)
