"""Black-Scholes prices in float32 and in float64: what float64 costs, and how long its first launch takes."""

import math
import sys
import time

import numpy as np
from numba import cuda

n = int(sys.argv[1]) if len(sys.argv) > 1 else 1 << 22
repeats = int(sys.argv[2]) if len(sys.argv) > 2 else 20
np.random.seed(1)
RATE, VOLATILITY = 0.02, 0.3


@cuda.jit(device=True)
def normal_below(x):
    return 0.5 + 0.5 * math.erf(x * 0.7071067811865476)


@cuda.jit
def price_calls(price, strike, years, call):
    i = cuda.grid(1)
    if i < call.size:
        spread = VOLATILITY * math.sqrt(years[i])
        d = (math.log(price[i] / strike[i]) + RATE * years[i]) / spread + 0.5 * spread
        call[i] = price[i] * normal_below(d) - strike[i] * math.exp(-RATE * years[i]) * normal_below(d - spread)


def timed(arrays, count):
    start = time.perf_counter()
    for _ in range(count):
        price_calls[math.ceil(n / 256), 256](*arrays)
    cuda.synchronize()
    return (time.perf_counter() - start) * 1000 / count


columns = [np.random.uniform(low, high, n) for low, high in [(10, 50), (10, 50), (1, 2), (0, 1)]]
columns[0][0], columns[1][0], columns[2][0] = 30, 30, 1
for dtype, tolerance in [(np.float32, 1e-5), (np.float64, 1e-13)]:
    arrays = [cuda.to_device(column.astype(dtype)) for column in columns]
    first = timed(arrays, 1)
    d = RATE / VOLATILITY + VOLATILITY / 2
    below = [0.5 * math.erfc(-x / math.sqrt(2)) for x in (d, d - VOLATILITY)]
    np.testing.assert_allclose(arrays[3].copy_to_host()[0], 30 * (below[0] - math.exp(-RATE) * below[1]), rtol=tolerance)
    steady = sorted([timed(arrays, repeats) for _ in range(3)])[1]
    print(f"{np.dtype(dtype).name} first_ms={first:.3f} steady_ms={steady:.5f}")
