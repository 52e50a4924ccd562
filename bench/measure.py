"""Runs the tools, and measures their time and memory."""

import math
import re
import statistics
import subprocess
import tempfile
import time
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


class ToolError(Exception):
    """A tool failed; the message is the end of what it printed."""


@dataclass(frozen=True)
class Launch:
    """A kernel's median time on a device, and the buffers that it left."""

    milliseconds: float
    device: str
    buffers: dict[str, Sequence[float]]


def run(command: Command) -> str:
    """Returns everything that the command prints."""
    try:
        done = subprocess.run(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
        )
    except OSError as error:
        raise ToolError(f"cannot run {command[0]}: {error.strerror}") from error
    if done.returncode != 0:
        raise ToolError(done.stdout[-2000:].strip() or f"{command[0]} gave {done.returncode}")
    return done.stdout


def wall_milliseconds(commands: Sequence[Command], repeats: int) -> list[float]:
    """Each command's median time. They take turns, so that load affects them alike."""
    samples: list[list[float]] = [[] for _ in commands]
    for _ in range(repeats):
        for command, times in zip(commands, samples, strict=True):
            start = time.perf_counter()
            run(command)
            times.append(1000 * (time.perf_counter() - start))
    return [statistics.median(times) for times in samples]


def peak_megabytes(command: Command) -> float:
    # A child's own figure starts at its parent's size, so the parent must be small.
    return int(run(["time", "--format", "%M", *command]).split()[-1]) / 1024


def read_floats(path: Path) -> Sequence[float]:
    """A .npy file's data as floats, which is also how a byte-address buffer holds them."""
    return array("f", path.read_bytes().partition(b"\n")[2])


def launch(command: Command, dispatch: str, repeats: int, outputs: Sequence[str]) -> Launch:
    """Times one kernel. `command` is shader-run, its input and its bindings."""
    with tempfile.TemporaryDirectory() as folder:
        paths = {name: Path(folder, f"{name}.npy") for name in outputs}
        saves = [word for name in outputs for word in ("-save", f"{name}={paths[name]}")]
        steps = ["-repeat", str(repeats), "-dispatch", dispatch]
        text = run([*command, *steps, "-time", *saves])
        [(median, device)] = re.findall(r": ([\d.]+) ms \(median of \d+ on (.*)\)", text)
        return Launch(float(median), device, {name: read_floats(paths[name]) for name in outputs})


def relative_distance(actual: Sequence[float], expected: Sequence[float]) -> float:
    """Infinite where either holds a NaN."""
    distance = math.dist(actual, expected) / max(math.hypot(*expected), 1e-30)
    return math.inf if math.isnan(distance) else distance
