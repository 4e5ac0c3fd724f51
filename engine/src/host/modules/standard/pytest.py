import math
import warnings


def _search(pattern, text):
    import re

    return re.search(pattern, text)


class _Raises:
    def __init__(self, expected, pattern):
        self._expected, self._pattern = expected, pattern

    def __enter__(self):
        return self

    def __exit__(self, cls, exception, traceback):
        if exception is None:
            fail(f"DID NOT RAISE {self._expected}")
        if not isinstance(exception, self._expected):
            return False
        self.type, self.value, self.typename = cls, exception, cls.__name__
        return self._pattern is None or self.match(self._pattern)

    def match(self, regexp):
        if not _search(regexp, str(self.value)):
            raise AssertionError(f"the pattern {regexp!r} is not in {str(self.value)!r}")
        return True


def raises(expected_exception, *call, match=None, **kwargs):
    """Checks that a `with` block, or a call, raises the exception."""
    check = _Raises(expected_exception, match)
    if call:
        with check:
            call[0](*call[1:], **kwargs)
    return check


class warns(warnings.catch_warnings):
    """Checks that a `with` block gives the warning."""

    def __init__(self, expected_warning=Warning, *, match=None):
        super().__init__(record=True, action="always")
        self._expected, self._pattern = expected_warning, match

    def __enter__(self):
        self._caught = super().__enter__()
        return self._caught

    def __exit__(self, cls, exception, traceback):
        super().__exit__()
        texts = [str(caught.message) for caught in self._caught if issubclass(caught.category, self._expected)]
        if exception is None and not any(self._pattern is None or _search(self._pattern, text) for text in texts):
            fail(f"DID NOT WARN {self._expected}")


def fail(reason=""):
    """Fails a check."""
    raise AssertionError(reason)


class approx:
    """Equals any number, sequence, array or dict that is close to this one."""

    def __init__(self, expected, rel=None, abs=None, nan_ok=False):
        self.expected, self._nan_ok = expected, nan_ok
        self._relative = rel if rel is not None else 1e-6 if abs is None else 0
        self._absolute = 1e-12 if abs is None else abs

    def _is_close(self, actual, expected):
        actual, expected = [each.tolist() if hasattr(each, "tolist") else each for each in (actual, expected)]
        if isinstance(expected, dict):
            is_alike = isinstance(actual, dict) and actual.keys() == expected.keys()
            return is_alike and all(self._is_close(actual[key], expected[key]) for key in expected)
        if isinstance(expected, (list, tuple)):
            is_alike = isinstance(actual, (list, tuple)) and len(actual) == len(expected)
            return is_alike and all(map(self._is_close, actual, expected))
        if isinstance(actual, list):
            return all(self._is_close(each, expected) for each in actual)
        if actual == expected or not isinstance(actual, (int, float, complex)):
            return actual == expected
        if not math.isfinite(abs(expected)):
            return self._nan_ok and actual != actual and expected != expected
        return abs(actual - expected) <= max(self._relative * abs(expected), self._absolute)

    def __eq__(self, actual):
        return self._is_close(actual, self.expected)

    def __repr__(self):
        return f"approx({self.expected!r})"
