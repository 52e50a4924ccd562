#!/usr/bin/env python3
"""Times the Python package beside PyTorch and, where it is installed, SlangPy.

Run it as `./dev python bench/python_calls.py`. It prints Markdown tables.
"""

import argparse
import functools
import importlib.util
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from measure import ToolError, wall_milliseconds

import shaderdialect as sd

SOURCE = Path(__file__).with_name("python-calls.slang")
PLAIN_SOURCE = "float multiply(float a, float b) { return a * b; }"
HAS_SLANGPY = importlib.util.find_spec("slangpy") is not None

FIRST_RESULT = """
import numpy, shaderdialect
x = numpy.ones(16, numpy.float32)
assert shaderdialect.load({path!r}).multiply(x, x)[0] == 1
"""
FIRST_SLANGPY_RESULT = """
import numpy, slangpy
device = slangpy.Device(compiler_options={{"include_paths": [slangpy.SHADER_PATH]}}, {caches})
x = numpy.ones(16, numpy.float32)
assert slangpy.Module.load_from_file(device, {path!r}).multiply(x, x, _result="numpy")[0] == 1
"""

Work = Callable[[], Any]


def microseconds(works: list[Work], device: str = "cpu") -> list[float]:
    """Each work's median time. They take turns, so that load affects them alike."""

    def run(work: Work, count: int) -> float:
        start = time.perf_counter()
        for _ in range(count):
            work()
        if device == "cuda":
            torch.cuda.synchronize()
        return (time.perf_counter() - start) / count

    for work in works:
        run(work, 2)
    counts = [max(1, min(2000, int(0.02 / run(work, 2)))) for work in works]
    rounds = [list(map(run, works, counts)) for _ in range(7)]
    return [1e6 * statistics.median(times) for times in zip(*rounds, strict=True)]


def first_result(folder: Path) -> None:
    path = str(folder / "plain.slang")
    scripts = {"Importing NumPy alone": "import numpy", "Ours": FIRST_RESULT.format(path=path)}
    if HAS_SLANGPY:
        caches = f"module_cache_path='{folder}/modules', shader_cache_path='{folder}/shaders'"
        scripts["SlangPy"] = FIRST_SLANGPY_RESULT.format(path=path, caches="")
        scripts["SlangPy with its caches"] = FIRST_SLANGPY_RESULT.format(path=path, caches=caches)
    commands = [[sys.executable, "-c", script] for script in scripts.values()]
    wall_milliseconds(commands, 1)
    print("| A fresh process to its first result | ms |\n|---|--:|")
    for name, figure in zip(scripts, wall_milliseconds(commands, 5), strict=True):
        print(f"| {name} | {figure:.0f} |")


def add_slangpy_calls(works: dict[str, Work], folder: Path) -> None:
    slangpy = importlib.import_module("slangpy")
    device = slangpy.create_device()
    multiply = slangpy.Module.load_from_file(device, str(folder / "plain.slang")).multiply
    x = np.ones(16, np.float32)
    tensor, result = (slangpy.Tensor.from_numpy(device, x) for _ in range(2))
    works["SlangPy, NumPy in and out"] = lambda: multiply(x, x, _result="numpy")
    works["SlangPy, result preallocated"] = lambda: multiply(tensor, tensor, _result=result)


def small_calls(folder: Path, device: str) -> None:
    multiply = sd.load(SOURCE).multiply
    x, result = np.ones((2, 16), np.float32)
    t, out = torch.ones(2, 16, device=device)
    leaf = t.clone().requires_grad_()
    works: dict[str, Work] = {
        "Ours, NumPy in and out": lambda: multiply(x, x),
        "Ours, NumPy, result preallocated": lambda: multiply(x, x, _result=result),
        f"Ours, tensors on {device}": lambda: multiply(t, t),
        f"Ours, on {device}, result preallocated": lambda: multiply(t, t, _result=out),
        f"PyTorch on {device}": lambda: torch.mul(t, t),
        "Ours, recorded": lambda: multiply(leaf, t),
        "PyTorch, recorded": lambda: torch.mul(leaf, t),
    }
    if HAS_SLANGPY:
        add_slangpy_calls(works, folder)
    print("| A call on 16 floats | µs |\n|---|--:|")
    for name, figure in zip(works, microseconds(list(works.values()), device), strict=True):
        print(f"| {name} | {figure:.1f} |")


def list_cases(device: str, side: int) -> dict[str, tuple[Any, Any, list[tuple[int, ...]]]]:
    """Our function, the same in PyTorch, and the shapes of their arguments."""
    module = sd.load(SOURCE)
    size = side * side
    indices = torch.randint(size, (size,), device=device, dtype=torch.int32)
    multiply = module.multiply
    return {
        "Contiguous": (multiply, torch.mul, [(size,), (size,)]),
        "One array": (module.square, torch.square, [(size,)]),
        "Transposed": (
            lambda a, b: multiply(a, b.T),
            lambda a, b: a * b.T,
            [(side, side), (side, side)],
        ),
        "Every other": (
            lambda a, b: multiply(a, b[::2]),
            lambda a, b: a * b[::2],
            [(size // 2,), (size // 2 * 2,)],
        ),
        "Broadcast scalar": (multiply, torch.mul, [(size,), ()]),
        "Broadcast row": (multiply, torch.mul, [(side, side), (side,)]),
        "Broadcast column": (multiply, torch.mul, [(side, side), (side, 1)]),
        "Broadcast channels": (multiply, torch.mul, [(size // 3, 3), (3,)]),
        "Struct with a float3": (
            lambda colour, gain: module.shade({"colour": colour, "gain": gain}),
            lambda colour, gain: colour * gain[:, None],
            [(size // 3, 3), (size // 3,)],
        ),
        "Tensor, read at random": (
            lambda table: module.gather(table, indices),
            lambda table: table.index_select(0, indices),
            [(size,)],
        ),
    }


def argument_kinds(device: str, side: int) -> None:
    print(f"| {side * side:,} floats on {device}, µs | Ours | PyTorch | Backward | PyTorch's |")
    print("|---|--:|--:|--:|--:|")
    for name, (ours, theirs, shapes) in list_cases(device, side).items():
        plain = [torch.rand(shape, device=device) for shape in shapes]
        leaves = [each.detach().requires_grad_() for each in plain]
        works: list[Work] = [functools.partial(each, *plain) for each in (ours, theirs)]
        seed = torch.rand_like(works[1]())
        for function in (ours, theirs):
            value = function(*leaves)
            grad = torch.autograd.grad
            works.append(functools.partial(grad, value, leaves, seed, retain_graph=True))
        for actual, expected in (works[:2], works[2:]):
            torch.testing.assert_close(actual(), expected(), rtol=1e-3, atol=1e-5)
        figures = " | ".join(f"{figure:,.1f}" for figure in microseconds(works, device))
        print(f"| {name} | {figures} |", flush=True)


def growth(device: str) -> None:
    multiply = sd.load(SOURCE).multiply
    x, t = np.ones(16, np.float32), torch.ones(16, device=device, requires_grad=True)
    sizes = []
    for count in (1000, 100_000):
        for _ in range(count):
            multiply(x, 2.0)
            multiply(t, t)
        sizes.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
    print(f"200,000 calls raise the peak memory by {sizes[1] - sizes[0]} KB.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    parser.add_argument("--side", type=int, help="large arrays have the square of this many floats")
    parser.add_argument("--only", choices=["memory", "first", "call", "small", "large"])
    options = parser.parse_args()
    device = options.device
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "plain.slang").write_text(PLAIN_SOURCE)
        parts: dict[str, Work] = {
            "memory": lambda: growth(device),
            "first": lambda: first_result(folder),
            "call": lambda: small_calls(folder, device),
            "small": lambda: argument_kinds(device, 16),
            "large": lambda: argument_kinds(
                device, options.side or (10_000 if device == "cuda" else 2000)
            ),
        }
        for part in [options.only] if options.only else parts:
            try:
                parts[part]()
            except ToolError as error:
                sys.exit(f"error: {error}")
            print()


if __name__ == "__main__":
    main()
