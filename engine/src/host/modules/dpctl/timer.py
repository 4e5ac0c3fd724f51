import collections
import time

_Durations = collections.namedtuple("HostDeviceDuration", ["host_dt", "device_dt"])


class SyclTimer:
    """Times a block on the host and on a queue's device: `with timer(queue): ...`, then `timer.dt`."""

    def __init__(self, host_timer=None, device_timer=None, time_scale=1):
        self._clock = host_timer or time.perf_counter
        self._scale = time_scale
        self._queue = None
        self._host_seconds = 0.0
        self._brackets = []

    def __call__(self, queue=None):
        if not hasattr(queue, "submit_barrier"):
            raise TypeError(f"expected a dpctl.SyclQueue, not {type(queue).__name__}")
        self._queue = queue
        return self

    def __enter__(self):
        if self._queue is None:
            raise ValueError("give the timer its queue: `with timer(queue):`")
        self._host_start = self._clock()
        self._opening = self._queue.submit_barrier()
        return self

    def __exit__(self, *exception):
        self._brackets.append((self._opening, self._queue.submit_barrier()))
        self._host_seconds += self._clock() - self._host_start
        return False

    @property
    def dt(self):
        nanoseconds = sum(last.profiling_info_start - first.profiling_info_end for first, last in self._brackets)
        return _Durations(self._host_seconds * self._scale, nanoseconds * 1e-9 * self._scale)
