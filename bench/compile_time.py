"""Whole-process compile time of the workloads, beside slangc's."""

import statistics
from argparse import Namespace

from kernels import find_kernels
from measure import Command, ToolError, peak_megabytes, run, wall_milliseconds


def succeeds(command: Command) -> bool:
    try:
        run(command)
    except ToolError:
        return False
    return True


def measure(options: Namespace) -> dict[str, float]:
    """Prints a table, and returns each kernel's speed-up."""
    print("| Kernel | ms | MB | slangc, ms | MB | Speed-up |\n|---|--:|--:|--:|--:|--:|")
    if options.slangc:
        run([options.slangc, "-v"])  # A slangc that cannot start is an error, not twelve failures.
    speedups = {}
    for kernel in find_kernels(options.workloads, options.only):
        flags: Command = [kernel.source, "-entry", kernel.entry, "-stage", "compute"]
        flags = [*flags, "-target", options.target, "-o", options.output / "kernel"]
        commands = [[options.bin / "shader-translate", *flags]]
        # For PTX, slangc calls NVRTC, which must optimize for the code to be of use.
        level = ["-O0"] if options.target == "spirv" else []
        peer: Command = [options.slangc, *flags, *level]
        if options.slangc and succeeds(peer):
            commands.append([*peer])
        times = wall_milliseconds(commands, options.repeats)
        row = f"| {kernel.name} |"
        for command, milliseconds in zip(commands, times, strict=True):
            row += f" {milliseconds:.1f} | {peak_megabytes(command):.0f} |"
        if len(times) > 1:
            speedups[kernel.name] = times[1] / times[0]
            row += f" {speedups[kernel.name]:.1f} |"
        elif options.slangc:
            row += " fails | | |"
        print(row, flush=True)
    if speedups:
        print(f"\nGeometric mean: {statistics.geometric_mean(speedups.values()):.1f} times")
    return speedups
