"""The checks of one batch: its IR after each pass, and its results in each configuration."""

import os
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

from cases import LANES, OUTPUTS, Case, shader_source

CONFIGURATIONS = {
    "default": [],
    # Small budgets make reverse mode replay loops.
    "O0": ["-O0", "-tape-budget", "32"],
    "glsl": ["-target", "glsl"],
    "hlsl": ["-target", "hlsl", "-tape-budget", "128"],
}
CHECKS = ["ir", *CONFIGURATIONS]
STAGES = ["specialize", "differentiate", "materialize"]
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


def check_ir(path: str) -> None:
    """`shader-opt` verifies the IR after each pass; each stage must survive printing too."""
    imported = run_tool(["shader-translate", "--import-slang", path]).stdout
    printing = [f"--mlir-print-ir-after=slangir-{name}" for name in STAGES]
    dumps = run_tool(["shader-opt", "--slangir-to-spirv", *printing], imported).stderr
    states = [imported, *re.split(r"^// -----// IR Dump .*$", dumps, flags=re.MULTILINE)[1:]]
    # A warning of the next pass may follow a module.
    modules = [state[: state.rindex("\n}") + 2] for state in states]
    run_tool(
        ["shader-opt", "--split-input-file", "--verify-roundtrip"], "\n// -----\n".join(modules)
    )


def check_results(path: str, cases: Sequence[Case], real: str, flags: Sequence[str]) -> None:
    inputs = ",".join(str(number) for case in cases for lane in case.inputs for number in lane)
    bindings = [f"inputs={inputs}", f"outputs=zeros:{len(cases) * LANES * OUTPUTS}"]
    printed = run_tool(["shader-run", path, *bindings, "-validate", "-digits", "12", *flags]).stdout
    outputs = [float(line.partition("=")[2]) for line in printed.splitlines()]
    # HLSL's intrinsics work in single precision.
    precision = TOLERANCES["float" if "hlsl" in flags else real]
    for position, case in enumerate(cases):
        for lane in range(LANES):
            expected = case.expected(lane)
            actual = outputs[(position * LANES + lane) * OUTPUTS :][: len(expected)]
            tolerance = precision * (1 + max(map(abs, expected)))
            for index, (got, wanted) in enumerate(zip(actual, expected, strict=True)):
                if not abs(got - wanted) <= tolerance:
                    what = ["value", "forward value", "forward derivative", "gradient"][
                        min(index, 3)
                    ]
                    details = f"inputs={inputs}\nlane {lane} gives {actual}\nexpected {expected}"
                    raise Failure(f"wrong {what}", details)


def find_failure(path: str, cases: Sequence[Case], real: str, check: str) -> Failure | None:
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
