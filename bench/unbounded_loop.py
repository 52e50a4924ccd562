"""The gradient of a loop with no bound: one kernel, so one size of memory, at three lengths."""

import math
import re
from argparse import Namespace
from pathlib import Path

from measure import Command, ToolError, launch, relative_distance, run

SOURCE = Path(__file__).with_name("unbounded-loop.slang")
STEPS = [100, 1_000, 10_000]
TOLERANCE = 5e-3


def stored_bytes(options: Namespace) -> int:
    compiler = options.bin / "shader-translate"
    flags: Command = ["-entry", "gradient", "-o", options.output / "kernel.spv"]
    report = run([compiler, SOURCE, *flags, "-report-checkpoint-intermediates"])
    return sum(map(int, re.findall(r"checkpointing context of (\d+) bytes", report)))


def measure(options: Namespace) -> None:
    """Prints a table. Forward mode, which stores nothing, checks each gradient."""
    stored = stored_bytes(options)
    print("| Steps | Bytes a thread | Primal, ms | Gradient, ms | µs / (n log2 n) |")
    print("|--:|--:|--:|--:|--:|")
    for steps in STEPS:
        bindings = [f"steps={steps}", f"result=zeros:{64 * options.groups}"]
        command: Command = [options.bin / "shader-run", SOURCE, "-device", options.device]
        primal, gradient, tangent = (
            launch([*command, *bindings], f"{entry}:{options.groups}", options.repeats, ["result"])
            for entry in ("primal", "gradient", "tangent")
        )
        if relative_distance(gradient.buffers["result"], tangent.buffers["result"]) > TOLERANCE:
            raise ToolError(f"the two modes disagree at {steps} steps")
        scaled = 1000 * gradient.milliseconds / (steps * math.log2(steps))
        times = f"{primal.milliseconds:.3f} | {gradient.milliseconds:.3f} | {scaled:.3f}"
        print(f"| {steps:,} | {stored:,} | {times} |", flush=True)
    print(f"\nDevice: {gradient.device}")
