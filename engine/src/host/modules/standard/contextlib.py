import sys
from functools import wraps


class _Managed:
    def __init__(self, start):
        self._start = start

    def __enter__(self):
        self._generator = self._start()
        for value in self._generator:
            return value
        raise RuntimeError("generator didn't yield")

    def __exit__(self, cls, exception, traceback):
        try:
            next(self._generator) if exception is None else self._generator.throw(exception)
        except StopIteration:
            return True
        raise RuntimeError("generator didn't stop")

    def __call__(self, function):
        @wraps(function)
        def inside(*args, **kwargs):
            with _Managed(self._start):
                return function(*args, **kwargs)

        return inside


def contextmanager(func):
    """Makes a context manager of a generator that yields once."""
    return wraps(func)(lambda *args, **kwargs: _Managed(lambda: func(*args, **kwargs)))


@contextmanager
def nullcontext(enter_result=None):
    """A context manager that does nothing."""
    yield enter_result


@contextmanager
def suppress(*exceptions):
    """Ignores these exceptions in a `with` block."""
    try:
        yield
    except exceptions:
        return


@contextmanager
def closing(thing):
    """Calls `close` after a `with` block."""
    try:
        yield thing
    finally:
        thing.close()


@contextmanager
def _redirect(name, target):
    saved = getattr(sys, name)
    setattr(sys, name, target)
    try:
        yield target
    finally:
        setattr(sys, name, saved)


def redirect_stdout(new_target):
    """Sends what a `with` block prints elsewhere."""
    return _redirect("stdout", new_target)


def redirect_stderr(new_target):
    """Sends a `with` block's standard error elsewhere."""
    return _redirect("stderr", new_target)


class ExitStack:
    """Any number of context managers as one."""

    def __init__(self):
        self._exits = []

    def enter_context(self, manager):
        entered = manager.__enter__()
        self._exits.append(manager.__exit__)
        return entered

    def callback(self, function, /, *args, **kwargs):
        self._exits.append(lambda *details: function(*args, **kwargs) and False)
        return function

    def close(self):
        self.__exit__(None, None, None)

    def __enter__(self):
        return self

    def __exit__(self, cls, original, traceback):
        pending = original
        while self._exits:
            try:
                if self._exits.pop()(pending and type(pending), pending, None):
                    pending = None
            except BaseException as raised:
                pending = raised
        if pending is not None and pending is not original:
            raise pending
        return pending is None
