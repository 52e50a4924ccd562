"""The checks of one batch: its IR after each pass, and its results in each configuration."""

import os
import re
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from cases import LANES, OUTPUTS, Case, shader_source
from model import TABLE

CONFIGURATIONS = {
    "default": [],
    # Small budgets make reverse mode replay loops.
    "O0": ["-O0", "-tape-budget", "32", "-validate-ir"],
    "glsl": ["-target", "glsl", "-validate-ir"],
    # glslang reads no narrow types in HLSL.
    "hlsl": ["-target", "hlsl", "-tape-budget", "128", "-validate-ir", "-DONLY_32_BITS"],
    "cpu": ["-target", "cpu", "-check-bounds", "-validate-ir"],
    "cpu-O0": ["-target", "cpu", "-O0", "-tape-budget", "32"],
    "cuda": ["-target", "ptx"],
}
BUFFERS = [f"table={','.join(map(str, TABLE))}"]
BUFFERS += [
    f"{name}=zeros:{4 * LANES}" for name in ("cells", "spare", "gridValues", "gridGradients")
]
CHECKS = ["ir", *CONFIGURATIONS]
DEFAULT_CHECKS = [check for check in CHECKS if check != "cuda"]
TOLERANCES = {"float": 4e-3, "double": 2e-4}
# Lavapipe spends most of a run optimizing code that then runs once.
ENVIRONMENT = {"GALLIVM_PERF": "nopt", "MESA_SHADER_CACHE_DISABLE": "true", "LP_NUM_THREADS": "1"}


@dataclass
class Failure(Exception):
    # Failures of one kind are taken for the same fault while a program is reduced.
    kind: str
    details: str


def run_tool(arguments: Sequence[str], text: str = "") -> subprocess.CompletedProcess[str]:
    environment = os.environ | ENVIRONMENT
    try:
        result = subprocess.run(
            arguments, input=text, capture_output=True, text=True, env=environment, timeout=300
        )
    except subprocess.TimeoutExpired:
        raise Failure("timeout", " ".join(arguments)) from None
    if result.returncode != 0:
        error = re.search(r"error: .*", result.stderr, re.IGNORECASE)
        kind = re.sub(r"/\S+|\d+|'[^']*'", "_", error[0])[:80] if error else "crash"
        raise Failure(kind, result.stderr[error.start() if error else 0 :][:600])
    return result


def significant_lines(text: str) -> list[str]:
    """Without comments, or the one attribute that is left out where it has its default."""
    lines = text.replace(" <{depth = 0 : i32}>", "").splitlines()
    return [line for line in lines if line and not line.startswith("//")]


def check_ir(path: str) -> None:
    """`shader-opt` verifies the IR after each pass, and its custom syntax must lose nothing."""
    custom = ["shader-opt", "--mlir-disable-threading", "--split-input-file"]
    generic = [*custom, "--mlir-print-op-generic"]
    imported = run_tool(["shader-translate", "--import-slang", path]).stdout
    with tempfile.TemporaryDirectory() as folder:
        dump = ["--mlir-print-ir-after-all", "--mlir-print-ir-after-change"]
        dump.append(f"--mlir-print-ir-tree-dir={folder}")
        run_tool([*generic, "--slangir-to-spirv", *dump], imported)
        states = [file.read_text("utf-8") for file in sorted(Path(folder).rglob("*.mlir"))]
    before = "// -----\n".join(re.sub(r"^//.*", "", state) for state in states)
    after = run_tool(generic, run_tool(custom, before).stdout).stdout
    for line, copy in zip_longest(significant_lines(before), significant_lines(after)):
        if line != copy:
            raise Failure("round trip", f"{line}\nbecomes\n{copy}")


def check_results(path: str, cases: Sequence[Case], real: str, flags: Sequence[str]) -> None:
    inputs = ",".join(str(number) for case in cases for lane in case.inputs for number in lane)
    bindings = [f"inputs={inputs}", f"outputs=zeros:{len(cases) * LANES * len(OUTPUTS)}", *BUFFERS]
    options = ["-print", "outputs", "-validate", "-digits", "12", *flags]
    printed = run_tool(["shader-run", path, *bindings, *options]).stdout
    outputs = [float(line.partition("=")[2]) for line in printed.splitlines()]
    # HLSL's intrinsics work in single precision.
    least = TOLERANCES["float" if "hlsl" in flags else real]
    for position, case in enumerate(cases):
        precision = max([least, *(feature.tolerance for feature in case.features)])
        for lane, expected in enumerate(case.expected):
            actual = outputs[(position * LANES + lane) * len(OUTPUTS) :][: len(expected)]
            tolerance = precision * (1 + max(map(abs, expected)))
            for index, (got, wanted) in enumerate(zip(actual, expected, strict=True)):
                if not abs(got - wanted) <= tolerance:
                    details = f"lane {lane} gives {actual}\nexpected {expected}"
                    raise Failure(f"wrong {OUTPUTS[index]}", f"{' '.join(bindings)}\n{details}")


def find_failure(path: str, cases: Sequence[Case], real: str, check: str) -> Failure | None:
    if check == "hlsl":
        # glslang reads no float atomics in HLSL.
        cases = [case for case in cases if not case.has_grid]
        if not cases:
            return None
    with open(path, "w", encoding="utf-8") as file:
        file.write(shader_source(cases, real))
    try:
        if check == "ir":
            check_ir(path)
        else:
            check_results(path, cases, real, CONFIGURATIONS[check])
    except Failure as failure:
        return failure
    return None
