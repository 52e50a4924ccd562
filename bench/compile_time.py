"""Whole-process compile time of the workloads, beside slangc's."""

import statistics
from argparse import Namespace

from kernels import find_kernels
from measure import Command, peak_megabytes, wall_milliseconds


def measure(options: Namespace) -> dict[str, float]:
    """Prints a table, and returns each kernel's speed-up."""
    print("| Kernel | ms | MB | slangc -O0, ms | MB | Speed-up |\n|---|--:|--:|--:|--:|--:|")
    speedups = {}
    for kernel in find_kernels(options.only):
        flags: Command = [kernel.source, "-entry", kernel.entry, "-stage", "compute"]
        flags = [*flags, "-target", "spirv", "-o", options.output / "kernel.spv"]
        commands = [[options.bin / "shader-translate", *flags]]
        if options.slangc:
            commands.append([options.slangc, *flags, "-O0"])
        times = wall_milliseconds(commands, options.repeats)
        row = f"| {kernel.name} |"
        for command, milliseconds in zip(commands, times, strict=True):
            row += f" {milliseconds:.1f} | {peak_megabytes(command):.0f} |"
        if options.slangc:
            speedups[kernel.name] = times[1] / times[0]
            row += f" {speedups[kernel.name]:.1f} |"
        print(row, flush=True)
    if speedups:
        print(f"\nGeometric mean: {statistics.geometric_mean(speedups.values()):.1f} times")
    return speedups
