"""Calls that tune NVIDIA's driver, and that have nothing to do here."""

from numba import cuda


class _Block:
    def __init__(self, value: object = None) -> None:
        self.value = value

    def __enter__(self) -> object:
        return self.value

    def __exit__(self, *exception: object) -> None:
        return None


def pinned(*arrays: object) -> _Block:
    """A `with` block. Copies of these arrays stay finished when their calls return."""
    return _Block()


def mapped(*arrays: object, stream: object = 0) -> _Block:
    """A `with` block that gives the arrays themselves, which kernels update in place anyway."""
    return _Block(arrays[0] if len(arrays) == 1 else list(arrays))


def defer_cleanup() -> _Block:
    """A `with` block. Freeing memory never waits for the device anyway."""
    return _Block()


def profiling() -> _Block:
    """A `with` block. See `ndlab run --profile`."""
    return _Block()


def profile_start() -> None:
    """Does nothing. See `ndlab run --profile`."""


def profile_stop() -> None:
    """Does nothing."""


def close() -> None:
    """Waits for the device. Its arrays stay usable."""
    cuda.synchronize()
