"""Device time of the workloads' kernels, beside slangc's, whose results must be the same."""

import statistics
from argparse import Namespace

from kernels import Kernel, find_kernels
from measure import Command, Launch, ToolError, launch, relative_distance

TOLERANCE = 5e-3


def run_kernel(options: Namespace, kernel: Kernel, source: Command) -> Launch:
    command = [options.bin / "shader-run", *source, *kernel.bindings]
    return launch(command, kernel.dispatch, options.repeats, kernel.outputs)


def run_peer(options: Namespace, kernel: Kernel) -> Launch | None:
    """None where there is no peer, or the driver refuses its kernel."""
    source: Command
    if options.slangc_spirv:
        source = [options.slangc_spirv / f"{kernel.name}.spv"]
    elif options.slangc:
        source = [kernel.source, "-compiler", options.slangc, f"-O{options.slangc_level}"]
    else:
        return None
    try:
        return run_kernel(options, kernel, [*source, "-device", "vulkan"])
    except ToolError as error:
        if " refuses " in str(error):
            return None
        raise


def measure(options: Namespace) -> dict[str, float]:
    """Prints a table, and returns the speed-up of each gradient that both compilers build."""
    print("| Kernel | ms | slangc, ms | Speed-up | Times the primal |\n|---|--:|--:|--:|--:|")
    speedups, primals, device = {}, {}, ""
    for kernel in find_kernels(options.workloads, options.only):
        ours = run_kernel(options, kernel, [kernel.source, "-device", options.device])
        peer = run_peer(options, kernel)
        device = ours.device
        row = f"| {kernel.name} | {ours.milliseconds:.3f} |"
        if peer:
            for name, values in ours.buffers.items():
                if (error := relative_distance(values, peer.buffers[name])) > TOLERANCE:
                    raise ToolError(f"{kernel.name}: {name} differs from slangc's by {error:.2g}")
            speedup = peer.milliseconds / ours.milliseconds
            row += f" {peer.milliseconds:.3f} | {speedup:.2f} |"
            if kernel.entry == "gradient":
                speedups[kernel.name] = speedup
        else:
            row += " refused | |" if options.slangc or options.slangc_spirv else " | |"
        if kernel.entry == "primal":
            primals[kernel.source] = ours.milliseconds
        elif kernel.source in primals:
            row += f" {ours.milliseconds / primals[kernel.source]:.1f}"
        print(row, "|", flush=True)
    print(f"\nDevice: {device}")
    if speedups:
        print(
            f"Geometric mean of the gradients: {statistics.geometric_mean(speedups.values()):.2f}"
        )
    return speedups
