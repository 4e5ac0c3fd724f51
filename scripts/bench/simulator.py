#!/usr/bin/env python3
"""Time the simulator, with all its checks, against Numba's simulator and Oclgrind, and measure how it grows.

    scripts/bench/simulator.py target/release/ndlab [numba | oclgrind | growth ...]

Needs numba, pyopencl and oclgrind, and Linux or macOS. Times are CPU time. Each program checks its own result.
"""

import argparse
import os
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROGRAMS = HERE.parents[1] / "tests" / "bench"
NUMBA = """
import runpy, sys, time
time.perf_counter = time.process_time
sys.argv.pop(0)
runpy.run_path(sys.argv[0], run_name="__main__")
"""
# As large as each peer manages in a few seconds.
NUMBA_SIZES = {"add": 4096, "reduce": 512, "matmul": 16}
OCLGRIND_SIZES = {"add": 1 << 18, "reduce": 1 << 15, "matmul": 64}
# The second does about ten times the work of the first.
GROWTH_SIZES = {"add": (1_677_824, 1 << 24), "reduce": (1_677_824, 1 << 24), "matmul": (128, 272)}


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def run_ndlab(ndlab: Path, program: str, size: int, repeats: int) -> Cost:
    command = [ndlab, "run", PROGRAMS / f"{program}.py", "--device", "sim", "--", str(size), str(repeats)]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status != 0:
        sys.exit(f"{program} failed on ndlab")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def launch_cost(ndlab: Path, program: str, size: int) -> Cost:
    """The time of one launch, from two runs that differ only in how many they make; and the peak memory."""
    base, repeats = run_ndlab(ndlab, program, size, 1), 2
    while (more := run_ndlab(ndlab, program, size, repeats)).seconds < base.seconds + 1:
        repeats *= 4
    return Cost((more.seconds - base.seconds) / (3 * (repeats - 1)), more.megabytes)


def steady_seconds(command: list[str | Path], environment: dict[str, str]) -> float:
    output = subprocess.check_output(command, env=os.environ | environment, text=True)
    [steady] = re.findall(r"steady_ms=(\S+)", output)
    return float(steady) / 1000


def on_numba(program: str, size: int) -> float:
    command = [sys.executable, "-c", NUMBA, PROGRAMS / f"{program}.py", str(size), "1"]
    return steady_seconds(command, {"NUMBA_ENABLE_CUDASIM": "1"})


def on_oclgrind(program: str, size: int) -> float:
    command = ["oclgrind", "--data-races", "--num-threads", "1", sys.executable, HERE / "opencl.py", program, str(size)]
    return steady_seconds(command, {})


def compare(ndlab: Path, peer: str, sizes: dict[str, int], measure: Callable[[str, int], float]) -> None:
    print(f"\n| Program | Size | ndlab, ms | {peer}, ms | Ratio |\n|---|---|---|---|---|")
    for program, size in sizes.items():
        ours, theirs = launch_cost(ndlab, program, size).seconds, measure(program, size)
        print(f"| {program} | {size:,} | {ours * 1000:.3g} | {theirs * 1000:,.0f} | {theirs / ours:,.0f} |", flush=True)


def growth(ndlab: Path) -> None:
    print("\n| Program | Size | Work | Launch, ms | Peak memory, MB |\n|---|---|---|---|---|")
    for program, sizes in GROWTH_SIZES.items():
        for size in sizes:
            cost, work = launch_cost(ndlab, program, size), (size / sizes[0]) ** (3 if program == "matmul" else 1)
            print(
                f"| {program} | {size:,} | {work:.1f} | {cost.seconds * 1000:,.0f} | {cost.megabytes:.0f} |", flush=True
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ndlab", type=Path)
    parser.add_argument("parts", nargs="*", default=["numba", "oclgrind", "growth"])
    options = parser.parse_args()
    ndlab = options.ndlab.resolve()
    if "numba" in options.parts:
        compare(ndlab, "Numba's simulator", NUMBA_SIZES, on_numba)
    if "oclgrind" in options.parts:
        compare(ndlab, "Oclgrind", OCLGRIND_SIZES, on_oclgrind)
    if "growth" in options.parts:
        growth(ndlab)


if __name__ == "__main__":
    main()
