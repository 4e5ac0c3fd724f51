"""Time kernels with events, through a small timer class."""
import math

import numpy as np
from numba import cuda


class KernelTimer:
    def __init__(self, stream):
        self.stream = stream
        self.elapsed = None

    def __enter__(self):
        self.begin = cuda.event()
        self.end = cuda.event(timing=True)
        self.begin.record(stream=self.stream)
        return self

    def __exit__(self, kind, value, traceback):
        self.end.record(stream=self.stream)
        self.end.wait(stream=self.stream)
        self.end.synchronize()
        self.elapsed = self.begin.elapsed_time(self.end)


@cuda.jit
def bell(x, out):
    i = cuda.grid(1)
    if i < x.size:
        out[i] = math.exp(-0.5 * x[i] ** 2) / math.sqrt(2 * math.pi)


stream = cuda.stream()
x = np.linspace(-4, 4, 1001, dtype=np.float32)
d_x = cuda.to_device(x, stream=stream)
d_out = cuda.device_array_like(d_x, stream=stream)

timings = np.empty(5)
for attempt in range(timings.size):
    with KernelTimer(stream) as clock:
        bell[8, 128, stream](d_x, d_out)
    timings[attempt] = clock.elapsed
print(f"Elapsed: {timings[1:].mean():.2f} ± {timings[1:].std():.2f} ms")
assert (timings >= 0).all() and clock.end.query()
assert cuda.event_elapsed_time(clock.begin, clock.end) == clock.elapsed
np.testing.assert_almost_equal(d_out.copy_to_host().sum() * 0.008, 1.0, decimal=3)
