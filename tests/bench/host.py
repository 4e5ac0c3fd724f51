"""Array work on the host, with no kernel: the least processor time of several tries."""

import sys
import time

import numpy as np

n = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000_000
repeats = int(sys.argv[2]) if len(sys.argv) > 2 else 9
np.random.seed(1)
rng = np.random.default_rng(1)
a, b = np.random.random(n), np.random.random(n)
singles, whole = a.astype(np.float32), np.arange(n)


def timed(name, work, check):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = work()
        times.append((time.process_time() - start) * 1000)
        assert check(result), name
        del result
    print(f"{name} first_ms={times[0]:.3f} steady_ms={min(times):.3f}")


def near_half(mean):
    return abs(mean - 0.5) < 2 / n**0.5


timed("arange", lambda: np.arange(n), lambda result: result.sum() == n * (n - 1) // 2)
timed("arange_float32", lambda: np.arange(n, dtype=np.float32), lambda result: result[n // 2] == np.float32(n // 2))
timed("add", lambda: a + b, lambda result: result[-1] == a[-1] + b[-1])
timed("add_float32", lambda: singles + singles, lambda result: result[-1] == 2 * singles[-1])
timed("add_int64", lambda: whole + whole, lambda result: result[-1] == 2 * (n - 1))
timed("sum", a.sum, lambda result: near_half(result / n))
timed("sum_float32", singles.sum, lambda result: near_half(result / n))
timed("sum_int64", whole.sum, lambda result: result == n * (n - 1) // 2)
timed("random", lambda: np.random.random(n), lambda result: near_half(result.mean()))
timed("random_generator", lambda: rng.random(n), lambda result: near_half(result.mean()))
timed("normal", lambda: np.random.normal(0.5, 0.25, n), lambda result: near_half(result.mean()))
timed("randint", lambda: np.random.randint(0, 256, n), lambda result: near_half(result.mean() / 255))
timed("astype", lambda: a.astype(np.float32), lambda result: result[-1] == singles[-1])
timed("allclose", lambda: np.allclose(a, singles), bool)
