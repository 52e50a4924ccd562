#!/usr/bin/env python3
"""Compiles and runs seeded random programs, and compares them with an interpreter.

The tools come from the PATH. A failing program is reduced and saved, with the failure in a comment.
"""

import argparse
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from textwrap import indent

from cases import QUESTIONS, Case, make_case, shader_source
from checks import CHECKS, DEFAULT_CHECKS, Failure, find_failure
from reduce import Reducer

# Cases in one shader. Seeds alternate between the precisions at this period too.
BATCH = 10
ROOT = Path(__file__).resolve().parents[2]


def save(
    options: argparse.Namespace, path: str, cases: list[Case], real: str, check: str, first: Failure
) -> str:
    """Reduces and saves failing cases, and returns a line about them."""
    latest = first

    def fails() -> bool:
        nonlocal latest
        failure = find_failure(path, cases, real, check)
        if not failure or failure.kind != first.kind:
            return False
        latest = failure
        return True

    if options.reduce and len(cases) == 1:
        Reducer(cases[0], fails).run()
    saved = options.failures / f"seed-{cases[0].seed}-{check}.slang"
    saved.parent.mkdir(parents=True, exist_ok=True)
    comment = indent(f"{check}: {latest.kind}\n{latest.details}\n", "// ")
    saved.write_text(comment + shader_source(cases, real), encoding="utf-8")
    return f"{saved}: {latest.kind}"


def isolate(
    path: str, cases: list[Case], real: str, check: str
) -> tuple[list[Case], Failure] | None:
    """The fewest of `cases` that fail, found by halving, with their failure."""
    failure = find_failure(path, cases, real, check)
    if not failure:
        return None
    middle = len(cases) // 2
    for half in (cases[:middle], cases[middle:]) if middle else ():
        if found := isolate(path, half, real, check):
            return found
    return cases, failure


def run_batch(options: argparse.Namespace, seeds: list[int]) -> str | None:
    real = "double" if seeds[0] // BATCH % 2 else "float"
    questions = ["value"] if options.values_only else QUESTIONS
    cases = [make_case(seed, real, questions) for seed in seeds]
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/batch.slang"
        for check in options.checks:
            if found := isolate(path, cases, real, check):
                return save(options, path, found[0], real, check, found[1])
    return None


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100, help="the number of programs")
    parser.add_argument("--jobs", type=int, help="batches at a time; by default one for each core")
    parser.add_argument("--checks", nargs="+", choices=CHECKS, default=DEFAULT_CHECKS)
    parser.add_argument("--values-only", action="store_true", help="take no derivatives")
    parser.add_argument("--no-reduce", dest="reduce", action="store_false")
    parser.add_argument("--failures", type=Path, default=ROOT / "build/differential")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    batches: dict[int, list[int]] = {}
    for seed in range(options.first, options.first + options.count):
        batches.setdefault(seed // BATCH, []).append(seed)
    failures = 0
    with ProcessPoolExecutor(options.jobs) as pool:
        for report in filter(None, pool.map(partial(run_batch, options), batches.values())):
            print(report, flush=True)
            failures += 1
    print(f"{options.count} programs in {len(batches)} batches; {failures} batches failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
