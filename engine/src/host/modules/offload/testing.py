from numba_dpex.testing import _take_counts


class assert_auto_offloading:
    """Asserts how many expressions and loops inside a `with` block ran as kernels, and how many could not."""

    def __init__(self, parfor_offloaded=1, parfor_offloaded_failure=0):
        self.expected = (parfor_offloaded, parfor_offloaded_failure)

    def __enter__(self):
        _take_counts()
        return self

    def __exit__(self, kind, error, traceback):
        offloaded, failed = _take_counts()
        assert kind is not None or (offloaded, failed) == self.expected, (
            f"Expected {self.expected[0]} parfor(s) to be auto offloaded and {self.expected[1]} to fail, "
            f"instead got {offloaded} and {failed}"
        )
        return False
