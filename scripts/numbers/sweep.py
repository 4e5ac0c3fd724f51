#!/usr/bin/env python3
"""Measure each math function's worst error over its domain, by running kernels with the `ndlab` command.

    scripts/numbers/sweep.py target/release/ndlab --device vulkan [--samples N] [FUNCTION ...]

Needs NumPy and mpmath. Prints a Markdown table, and fails if a function is past its bound or gets a special value
wrong. The reference has at least 11 bits more than the result: the next wider hardware float, or else mpmath.
"""

import argparse
import math
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import mpmath as mp
import numpy as np

Array = np.ndarray
Random = np.random.Generator
Sampler = Callable[[Random, int, type], list[Array]]
ELEMENTARY_BOUND = 4
# mpmath is a thousand times slower than the hardware, so its functions get fewer samples.
SLOW_SHARE = 20
mp.mp.prec = 100


def any_float(random: Random, count: int, dtype: type) -> Array:
    """Every bit pattern is as likely as any other, so every binade is covered."""
    return np.frombuffer(random.bytes(count * np.dtype(dtype).itemsize), dtype).copy()


def near(random: Random, centres: Array, dtype: type) -> Array:
    """At every distance from each centre, down to the last place."""
    distance = np.exp2(-random.uniform(0, np.finfo(dtype).nmant + 2, centres.size))
    return centres + distance * random.choice([-1, 1], centres.size)


def unary(*intervals: tuple[float, float], centres: tuple[float, ...] = (0,)) -> Sampler:
    def sample(random: Random, count: int, dtype: type) -> list[Array]:
        share = count // (len(intervals) + 2)
        parts = [any_float(random, share, dtype), near(random, random.choice(centres, share), dtype)]
        parts += [random.uniform(low, high, share) for low, high in intervals]
        return [np.concatenate([part.astype(dtype) for part in parts])]

    return sample


def angles(random: Random, count: int, dtype: type) -> list[Array]:
    """Includes the floats nearest to multiples of pi / 2, where reduction cancels most."""
    turns = np.concatenate([np.arange(count // 8), np.rint(np.exp2(random.uniform(10, 40, count // 8)))])
    multiples = (turns.astype(np.longdouble) * np.arccos(np.longdouble(0))).astype(dtype)
    return [np.concatenate([multiples, *unary((-4, 4), (-100, 100), (-1e4, 1e4))(random, count * 3 // 4, dtype)])]


def pairs(random: Random, count: int, dtype: type) -> list[Array]:
    first = np.concatenate([any_float(random, count // 2, dtype), random.uniform(-4, 4, count // 2).astype(dtype)])
    alike = (first * random.uniform(-3, 3, first.size)).astype(dtype)
    return [first, np.where(random.random(first.size) < 0.7, alike, any_float(random, first.size, dtype))]


def powers(random: Random, count: int, dtype: type) -> list[Array]:
    """Exponents that spread the results over the whole range."""
    [base] = unary((0.5, 2), (-10, 10), centres=(1,))(random, count, dtype)
    exponent = random.uniform(-1.1, 1.1, base.size) * np.finfo(dtype).maxexp / np.log2(np.abs(base))
    return [base, np.where(base < 0, np.rint(exponent), exponent).astype(dtype)]


def by_mpmath(exact: Callable[[mp.mpf], mp.mpf], plain: Callable[[float], float]) -> Callable[[Array], Array]:
    """`plain` is the float64 function: the reference for float32, and for special values."""

    def rough(x: float) -> float:
        try:
            return plain(x)
        except OverflowError:
            return math.copysign(math.inf, x if plain is math.gamma else 1)
        except ValueError:
            return math.inf if plain is math.lgamma else math.copysign(math.inf, x) if x == 0 else math.nan

    def fine(x: float) -> np.longdouble:
        guess = rough(x)
        # Beside its roots, CPython's lgamma gives 0 too.
        is_zero = guess == 0 and (plain is not math.lgamma or x in (1, 2))
        is_settled = is_zero or not math.isfinite(guess) or (plain in (math.erf, math.erfc) and abs(x) > 30)
        return np.longdouble(guess) if is_settled else np.longdouble(mp.nstr(exact(mp.mpf(x)), 24))

    return lambda x: np.array([(fine if x.dtype == np.longdouble else rough)(float(it)) for it in x])


@dataclass(frozen=True)
class Function:
    name: str
    reference: Callable[..., Array]
    sample: Sampler
    bound: float = ELEMENTARY_BOUND
    expression: str = ""
    is_slow: bool = False
    least_scale: float = 0
    """Errors are in ULPs of this or of the result, whichever is greater."""


def mirrored(sample: Sampler, sign: int) -> Sampler:
    return lambda *arguments: [np.copysign(values, sign) for values in sample(*arguments)]


GROWTH = unary((-1.5, 1.5), (-105, 90), (-750, 715))
HYPERBOLIC = unary((-1.5, 1.5), (-20, 20), (-90, 90), (-715, 715))
LOGARITHMS = unary((0.4, 3), (0, 1000), centres=(1,))
RATIOS = unary((-1, 1), (-0.6, 0.6), centres=(-1, 0, 1))
GAMMAS = unary((-1, 3), (-10, 10), (-45, 36), (-190, 175), centres=tuple(range(-9, 10)))
LOG_GAMMA = by_mpmath(lambda x: mp.re(mp.loggamma(x)), math.lgamma)
FUNCTIONS = [
    Function("sqrt", np.sqrt, LOGARITHMS),
    Function("cbrt", np.cbrt, unary((-8, 8))),
    Function("hypot", np.hypot, pairs),
    Function("exp", np.exp, GROWTH),
    Function("exp2", np.exp2, unary((-1, 1), (-152, 130), (-1080, 1030))),
    Function("expm1", np.expm1, GROWTH),
    Function("log", np.log, LOGARITHMS),
    Function("log2", np.log2, LOGARITHMS),
    Function("log10", np.log10, LOGARITHMS),
    Function("log1p", np.log1p, unary((-1, 2), (0, 1000), centres=(-1, 0))),
    Function("pow", np.power, powers),
    Function("sin", np.sin, angles),
    Function("cos", np.cos, angles),
    Function("tan", np.tan, angles),
    Function("asin", np.arcsin, RATIOS),
    Function("acos", np.arccos, RATIOS),
    Function("atan", np.arctan, unary((-2, 2), (-50, 50))),
    Function("atan2", np.arctan2, pairs),
    Function("sinh", np.sinh, HYPERBOLIC),
    Function("cosh", np.cosh, HYPERBOLIC),
    Function("tanh", np.tanh, HYPERBOLIC),
    Function("asinh", np.arcsinh, HYPERBOLIC),
    Function("acosh", np.arccosh, unary((1, 2), (1, 100), centres=(1,))),
    Function("atanh", np.arctanh, RATIOS),
    Function("fmod", np.fmod, pairs, 0),
    Function("erf", by_mpmath(mp.erf, math.erf), unary((-2, 2), (-6.5, 6.5)), is_slow=True),
    Function("erfc", by_mpmath(mp.erfc, math.erfc), unary((-2, 2), (-7, 11), (0, 28)), 6, is_slow=True),
    Function("gamma", by_mpmath(mp.gamma, math.gamma), GAMMAS, 10, is_slow=True),
    Function("lgamma, x > 0", LOG_GAMMA, mirrored(GAMMAS, 1), 6, "lgamma", is_slow=True),
    Function("lgamma, x < 0", LOG_GAMMA, mirrored(GAMMAS, -1), 6, "lgamma", is_slow=True, least_scale=8),
]

PROGRAM = """
import math
import numpy as np
from numba import cuda

@cuda.jit
def apply(arguments, results):
    i = cuda.grid(1)
    if i < results.size:
        results[i] = math.{call}

arguments = np.load("arguments.npy")
results = np.zeros_like(arguments[0])
apply[results.size // 64 + 1, 64](arguments, results)
"""


def run(command: list[str], function: Function, arguments: Array) -> Array:
    call = f"{function.expression or function.name}({', '.join(f'arguments[{k}, i]' for k in range(len(arguments)))})"
    with tempfile.TemporaryDirectory() as folder:
        np.save(Path(folder, "arguments.npy"), arguments)
        Path(folder, "sweep.py").write_text(PROGRAM.format(call=call))
        subprocess.run([*command, "sweep.py", "--save", "saved.npz"], cwd=folder, check=True)
        with np.load(Path(folder, "saved.npz")) as saved:
            return saved["results"]


def with_special_values(columns: list[Array], dtype: type) -> Array:
    limits = np.finfo(dtype)
    sizes = [0, 0.5, 1, 2, 3, limits.smallest_subnormal, limits.smallest_normal, limits.max, np.inf, np.nan]
    grid = np.meshgrid(*[np.array(sizes + [-size for size in sizes], dtype)] * len(columns))
    return np.array([np.concatenate([axis.ravel(), column]) for axis, column in zip(grid, columns, strict=True)])


def errors(found: Array, exact: Array, least_scale: float) -> Array:
    """In units of the last place. A wrong NaN, infinity or sign of zero is an infinite error."""
    limits = np.finfo(found.dtype)
    rounded = exact.astype(found.dtype)
    _, exponent = np.frexp(np.clip(np.abs(exact), max(least_scale, limits.smallest_normal), limits.max))
    error = np.abs(found - exact) / np.ldexp(exact.dtype.type(1), exponent - limits.nmant - 1)
    error[np.isnan(error) | ((exact == 0) & (found == 0) & (np.signbit(found) != np.signbit(exact)))] = np.inf
    error[(np.isinf(rounded) & (found == rounded)) | (np.isnan(exact) & np.isnan(found))] = 0
    return error


def measure(command: list[str], function: Function, dtype: type, samples: int) -> float:
    is_single = dtype is np.float32
    count = samples // SLOW_SHARE if function.is_slow and not is_single else samples
    arguments = with_special_values(function.sample(np.random.default_rng(1), count, dtype), dtype)
    if is_single:
        # A GPU may take a subnormal float32 for zero.
        arguments = arguments[:, ~((arguments != 0) & (np.abs(arguments) < np.finfo(dtype).tiny)).any(axis=0)]
    found = run(command, function, np.ascontiguousarray(arguments))
    exact = function.reference(*arguments.astype(np.float64 if is_single else np.longdouble))
    error = errors(found, exact, function.least_scale)
    worst = int(np.argmax(error))
    if error[worst] > function.bound:
        place = ", ".join(map(repr, arguments[:, worst]))
        print(f"{function.name} of {place} gives {found[worst]!r}, not {exact[worst]}", file=sys.stderr)
    return float(error[worst])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ndlab", type=Path)
    parser.add_argument("functions", nargs="*")
    parser.add_argument("--device", default="vulkan")
    parser.add_argument("--samples", type=int, default=400_000)
    options = parser.parse_intermixed_args()
    if np.finfo(np.longdouble).nmant < 63:
        parser.error("this processor's long double is too short to be a reference for float64")
    command = [str(options.ndlab.resolve()), "run", "--device", options.device, "--no-check"]
    chosen = [it for it in FUNCTIONS if not options.functions or (it.expression or it.name) in options.functions]
    if not chosen:
        parser.error("no function has such a name")
    failed = False
    print("| Function | Bound | float32 | float64 |\n|---|---|---|---|")
    for function in chosen:
        with np.errstate(all="ignore"):
            single, double = (measure(command, function, dtype, options.samples) for dtype in (np.float32, np.float64))
        print(f"| `{function.name}` | {function.bound} | {single:.2f} | {double:.2f} |", flush=True)
        failed |= max(single, double) > function.bound
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
