#!/usr/bin/env python3
"""Times shader-lsp from a keystroke at the end of a shader to each of its answers."""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "fuzz/lsp"))
from editor import Editor

KEYSTROKES = 21


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="build/bin/shader-lsp")
    parser.add_argument("shader", type=Path)
    parser.add_argument("flags", nargs=argparse.REMAINDER, help="such as -I and -D")
    options = parser.parse_args()

    path = options.shader.resolve()
    uri = path.as_uri()
    editor = Editor([options.server, *options.flags], path.parent)
    editor.open(uri, path.read_text())
    errors = [found.message for found in editor.wait_for_diagnostics(uri) if found.severity == 1]
    if errors:
        editor.quit()
        sys.exit(f"error: the shader must have no errors, but: {errors[0]}")

    answers: dict[str, Callable[[int], object]] = {
        "Diagnostics": lambda end: editor.wait_for_diagnostics(uri),
        "Completion": lambda end: editor.ask("completion", uri, end),
    }
    print("| Answer | Median, ms | Worst |\n|---|--:|--:|")
    for name, wait in answers.items():
        samples = []
        for _ in range(KEYSTROKES):
            end, start = len(editor.texts[uri]), time.perf_counter()
            editor.replace(uri, end, end, "\n")
            wait(end + 1)
            samples.append(1000 * (time.perf_counter() - start))
            editor.wait_for_diagnostics(uri)
        print(f"| {name} | {statistics.median(samples):.0f} | {max(samples):.0f} |")
    editor.quit()


if __name__ == "__main__":
    main()
