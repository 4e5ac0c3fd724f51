import math
import time

default_timer = time.perf_counter


class Timer:
    """Times a statement, given as text or as a function."""

    def __init__(self, stmt="pass", setup="pass", timer=default_timer, globals=None):
        def lines(code, name, depth):
            import textwrap

            return textwrap.indent(f"{name}()" if callable(code) else textwrap.dedent(code), "    " * depth) + "\n"

        source = f"def _timed(_runs, _timer, _setup, _stmt):\n{lines(setup, '_setup', 1)}    _start = _timer()\n"
        source += f"    for _ in _runs:\n{lines(stmt, '_stmt', 2)}        pass\n    return _timer() - _start\n"
        variables = {} if globals is None else globals
        exec(source, variables)
        timed = variables.pop("_timed")
        self._run = lambda number: timed(range(number), timer, setup, stmt)

    def timeit(self, number=1_000_000):
        return self._run(number)

    def repeat(self, repeat=5, number=1_000_000):
        return [self._run(number) for _ in range(repeat)]

    def autorange(self):
        for power in range(10):
            for number in (10**power, 2 * 10**power, 5 * 10**power):
                if (seconds := self._run(number)) >= 0.2:
                    return number, seconds


def timeit(stmt="pass", setup="pass", timer=default_timer, number=1_000_000, globals=None):
    """The seconds that `number` runs of a statement take."""
    return Timer(stmt, setup, timer, globals).timeit(number)


def repeat(stmt="pass", setup="pass", timer=default_timer, repeat=5, number=1_000_000, globals=None):
    """A list of the results of `timeit`."""
    return Timer(stmt, setup, timer, globals).repeat(repeat, number)


def _duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)):
        if seconds >= size or unit == "ns":
            return f"{seconds / size:.{3 if seconds / size < 999.5 else 4}g} {unit}"


def _time_magic():
    start = default_timer()
    yield range(1)
    print("Wall time:", _duration(default_timer() - start))


class _Result:
    """What `result = %timeit -o statement` keeps."""

    def __repr__(self):
        runs, loops = f"{self.repeat} run{'s' * (self.repeat > 1)}", f"{self.loops:,} loop{'s' * (self.loops > 1)}"
        return f"{_duration(self.average)} ± {_duration(self.stdev)} per loop (mean ± std. dev. of {runs}, {loops} each)"


_awaited = []


def _next_result():
    _awaited.append(_Result())
    return _awaited[-1]


def _timeit_magic(number, repeat):
    result = _awaited.pop() if _awaited else _Result()

    def batch(count):
        start = default_timer()
        yield range(count)
        return default_timer() - start

    # A simulated launch can take seconds, so what the line leaves open is fitted into about one second.
    if not number:
        number = 1
        yield from batch(1)
        while (yield from batch(number)) < 0.02:
            number *= 10
    times = []
    while len(times) < (repeat or 7) and (repeat or sum(times) * number < 1):
        times.append((yield from batch(number)) / number)
    result.loops, result.repeat, result.timings = number, len(times), times
    result.all_runs = [each * number for each in times]
    result.best, result.worst, result.average = min(times), max(times), sum(times) / len(times)
    result.stdev = math.sqrt(sum((each - result.average) ** 2 for each in times) / len(times))
    print(result)
