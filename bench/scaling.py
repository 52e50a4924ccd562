"""How compile time and memory grow when a program grows tenfold."""

import tempfile
from argparse import Namespace
from pathlib import Path

import programs
from measure import Command, ToolError, peak_megabytes, wall_milliseconds

LIMIT = 13
AXES = [
    (programs.lines, [1_000, 10_000, 100_000]),
    (programs.specializations, [200, 2_000]),
    (programs.call_depth, [50, 500]),
    (programs.statements, [500, 5_000]),
    (programs.loop_nesting, [10, 100]),
    (programs.differentiated_loop_nesting, [2, 20]),
    (programs.modules, [100, 1_000]),
]


def compile_cost(options: Namespace, program: programs.Program) -> tuple[float, float]:
    """Milliseconds and megabytes."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, text in program.items():
            (folder / file).write_text(text)
        compiler = options.bin / "shader-translate"
        command: Command = [compiler, folder / "main.slang", "-o", folder / "main.spv"]
        return wall_milliseconds([command], options.repeats)[0], peak_megabytes(command)


def measure(options: Namespace) -> None:
    """Prints a table, and fails if any cost grows by more than LIMIT."""
    print("| Axis | Size | ms | Growth | MB | Growth |\n|---|--:|--:|--:|--:|--:|")
    steep = []
    for generate, sizes in AXES:
        axis = generate.__name__.replace("_", " ")
        before = None
        for size in sizes if options.only in axis else []:
            cost = compile_cost(options, generate(size))
            row = f"| {axis} | {size:,} |"
            for index, value in enumerate(cost):
                row += f" {value:.0f} | {f'{value / before[index]:.1f} ' if before else ''}|"
                if before and value > LIMIT * before[index]:
                    steep.append(axis)
            print(row, flush=True)
            before = cost
    if steep:
        raise ToolError(f"cost grows over {LIMIT} times with {', '.join(dict.fromkeys(steep))}")
