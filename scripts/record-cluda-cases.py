"""Record what the real Reikna gives for programs of tests/cases/cluda, as the JSON beside each.

    python scripts/record-cluda-cases.py tests/cases/cluda/c-*.py

Needs reikna, pyopencl and PoCL. A program named c-fault-* runs under Oclgrind, whose findings are recorded.
"""

import json
import os
import re
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

# A cause comes before its effects: a race can also read what is not yet written.
FINDINGS = {
    "data race": "data-race",
    "Invalid read": "out-of-bounds",
    "Invalid write": "out-of-bounds",
    "exceeds static array size": "out-of-bounds",
    "divergence detected": "barrier-divergence",
    "ninitialized value": "uninitialized-read",
}
# For programs with arithmetic that two correct devices may round differently.
TOLERANCES = {
    "c-double-precision": 1e-13,
    "c-math-functions": 1e-5,
    "c-ray-sphere": 1e-5,
    "mixed-functions": 1e-5,
    "transformation-tree": 1e-5,
}


def describe(array: np.ndarray) -> dict[str, object]:
    values = [[value.real, value.imag] if isinstance(value, complex) else value for value in array.ravel().tolist()]
    return {"dtype": array.dtype.name, "shape": array.shape, "values": values}


def results(program: Path) -> dict[str, object]:
    with tempfile.NamedTemporaryFile("r") as arrays:
        command = [sys.executable, __file__, "--run", str(program), arrays.name]
        printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
        recorded = {"arrays": json.load(arrays)}
    if printed:
        recorded["stdout"] = printed.splitlines()
    if program.stem in TOLERANCES:
        recorded["rtol"] = recorded["atol"] = TOLERANCES[program.stem]
    return recorded


def findings(program: Path) -> dict[str, object]:
    command = ["oclgrind", "--data-races", "--uninitialized", "--build-options", "-O0", sys.executable, str(program)]
    # Oclgrind cannot quote the lines of a kernel that comes from PyOpenCL's cache.
    environment = {**os.environ, "PYOPENCL_NO_CACHE": "1"}
    log = subprocess.run(command, capture_output=True, text=True, check=True, env=environment).stderr
    reports = re.split(r"\n(?=\S)", log)
    code = next(code for words, code in FINDINGS.items() if words in log)
    alike = [report for report in reports if any(words in report for words in FINDINGS if FINDINGS[words] == code)]
    quoted = {line.strip() for report in alike for line in re.findall(r"At line \d+.*\n(.*)", report)}
    lines = [number for number, line in enumerate(program.read_text().splitlines(), 1) if line.strip() in quoted]
    recorded: dict[str, object] = {"diagnostic": {"code": code, "lines": lines}}
    return recorded if code == "out-of-bounds" else {**recorded, "devices": ["sim"]}


def main(arguments: list[str]) -> None:
    if arguments[0] == "--run":
        variables = runpy.run_path(arguments[1], run_name="__main__")
        arrays = {name: describe(value) for name, value in variables.items() if isinstance(value, np.ndarray)}
        Path(arguments[2]).write_text(json.dumps(arrays))
        return
    for program in map(Path, arguments):
        recorded = findings(program) if program.stem.startswith("c-fault-") else results(program)
        text = json.dumps(recorded, separators=(",", ":"))
        program.with_suffix(".json").write_text(re.sub(r'("\w+":\{"dtype")', r"\n \1", text) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
