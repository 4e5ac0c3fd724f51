#!/usr/bin/env python3
"""Run the programs of tests/bench on ndlab and on Numba CUDA in turn, on the same GPU, and print the ratios.

    scripts/bench/gpu.py target/release/ndlab [--rounds N] [PROGRAM ...]

Needs an NVIDIA GPU and numba-cuda. Each program checks its own result. Both drivers' caches are off.
Numba launches another kernel first, so that its own start-up is not charged to the program's first launch.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parents[2] / "tests" / "bench"
KERNELS = ["add", "reduce", "matmul", "stencil", "histogram", "nbody", "waves", "mandelbrot"]
COLD_CACHES = {"__GL_SHADER_DISK_CACHE": "0", "CUDA_CACHE_DISABLE": "1", "NUMBA_CUDA_LOW_OCCUPANCY_WARNINGS": "0"}
# numba-cuda 0.30 uses a name that NumPy 2.5 has dropped.
NUMBA = """
import runpy, sys, numpy
numpy.row_stack = numpy.vstack
from numba import cuda

@cuda.jit
def warm_up(a):
    a[cuda.grid(1)] += 1

warm_up[1, 1](cuda.to_device(numpy.zeros(1)))
sys.argv.pop(0)
runpy.run_path(sys.argv[0], run_name="__main__")
"""


@dataclass(frozen=True)
class Timing:
    first: float
    steady: float


def output_of(command: list[str], program: str) -> str:
    path = str(PROGRAMS / f"{program}.py")
    return subprocess.check_output([*command, path], env=os.environ | COLD_CACHES, text=True)


def measure(command: list[str], program: str) -> Timing:
    [(first, steady)] = re.findall(r"first_ms=(\S+) steady_ms=(\S+)", output_of(command, program))
    return Timing(float(first), float(steady))


def median(timings: tuple[Timing, ...]) -> Timing:
    return Timing(statistics.median(it.first for it in timings), statistics.median(it.steady for it in timings))


def compare(ndlab: list[str], programs: list[str], rounds: int) -> None:
    print("| Program | ndlab, ms | Numba, ms | Ratio | First launch, ms | Numba's, ms | Ratio |")
    print("|---|---|---|---|---|---|---|")
    ratios = {}
    for program in programs:
        pairs = [(measure(ndlab, program), measure([sys.executable, "-c", NUMBA], program)) for _ in range(rounds)]
        ours, theirs = map(median, zip(*pairs, strict=True))
        ratios[program] = theirs.steady / ours.steady
        steady = f"{ours.steady:.4g} | {theirs.steady:.4g} | {ratios[program]:.2f}"
        first = f"{ours.first:.1f} | {theirs.first:.0f} | {theirs.first / ours.first:.1f}"
        print(f"| {program} | {steady} | {first} |", flush=True)
    if all(kernel in ratios for kernel in KERNELS):
        print(f"\nGeometric mean of the eight kernels: {statistics.geometric_mean(map(ratios.get, KERNELS)):.2f}")


def bandwidth(ndlab: list[str]) -> None:
    [copy] = re.findall(r"gb_per_s=(\S+)", output_of([sys.executable, "-c", NUMBA], "device_copy"))
    print(f"\n| On 256 MB | GB/s | Share of Numba's device-to-device copy, {float(copy):.0f} GB/s |\n|---|---|---|")
    for name, rate in re.findall(r"(.+) gb_per_s=(\S+)", output_of(ndlab, "bandwidth")):
        print(f"| {name} | {float(rate):.0f} | {float(rate) / float(copy):.0%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ndlab", type=Path)
    parser.add_argument("programs", nargs="*", default=[*KERNELS, "launches", "bandwidth"])
    parser.add_argument("--rounds", type=int, default=1)
    options = parser.parse_intermixed_args()
    ndlab = [str(options.ndlab.resolve()), "run", "--device", "vulkan:gpu"]
    compare(ndlab, [program for program in options.programs if program != "bandwidth"], options.rounds)
    if "bandwidth" in options.programs:
        bandwidth(ndlab)


if __name__ == "__main__":
    main()
