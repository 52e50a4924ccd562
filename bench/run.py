#!/usr/bin/env python3
"""Reproduces the figures of docs/performance.md, as Markdown tables."""

import argparse
import json
import sys
from pathlib import Path

import chart
import compile_time
import kernel_time
import scaling
import unbounded_loop
from measure import ToolError

HERE = Path(__file__).resolve().parent
BUILD = HERE.parent / "build"
CHART_TITLES = {
    "compile": "Compile time: times faster than slangc -O0",
    "kernels": "Gradient kernels: times faster than slangc's",
}


def draw_chart(options: argparse.Namespace) -> None:
    paths = {title: options.output / f"{name}.json" for name, title in CHART_TITLES.items()}
    panels = {title: json.loads(path.read_text()) for title, path in paths.items() if path.exists()}
    if not panels:
        raise ToolError("there is nothing to draw; run compile or kernels with --slangc first")
    path = options.output / "speed.svg"
    path.write_text(chart.draw(panels), encoding="utf-8")
    print(path)


BENCHMARKS = {
    "compile": compile_time.measure,
    "kernels": kernel_time.measure,
    "scaling": scaling.measure,
    "unbounded-loop": unbounded_loop.measure,
    "chart": draw_chart,
}


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("benchmark", choices=BENCHMARKS)
    add("--slangc", help="the slangc to compare with")
    add("--slangc-level", default="2", help="its -O level for kernels (default 2)")
    add("--slangc-spirv", type=Path, help="its kernels, as WORKLOAD.ENTRY.spv in this folder")
    add("--target", choices=["spirv", "ptx"], default="spirv", help="what compile emits")
    add("--device", default="vulkan", help="where our kernels run; slangc's run on Vulkan")
    add("--workloads", type=Path, default=HERE / "workloads", help="the folder of the programs")
    add("--only", default="", help="part of the name of a kernel or an axis")
    add("--repeats", type=positive, default=5, help="runs to take the median of (default 5)")
    add("--groups", type=positive, default=64, help="workgroups for unbounded-loop (default 64)")
    add("--bin", type=Path, default=BUILD / "bin", help="the folder of our tools")
    add("--output", type=Path, default=BUILD / "bench", help="the folder for results")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    options.output.mkdir(parents=True, exist_ok=True)
    try:
        speedups = BENCHMARKS[options.benchmark](options)
    except ToolError as error:
        sys.exit(f"error: {error}")
    if speedups:
        (options.output / f"{options.benchmark}.json").write_text(json.dumps(speedups, indent=1))


if __name__ == "__main__":
    main()
