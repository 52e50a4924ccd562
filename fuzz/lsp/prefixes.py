#!/usr/bin/env python3
"""Types shaders into shader-lsp, and asks for completion, hover and more after each character.

A prefix fails if the server dies, refuses, or gives a range that is not in the text.
"""

import argparse
import random
import sys
import time
from pathlib import Path

from editor import Editor, get_slice

ROOT = Path(__file__).resolve().parents[2]
SHADERS = [
    "bench/unbounded-loop.slang",
    "bench/workloads/mlp.slang",
    "bench/workloads/neural-texture.slang",
    "bench/workloads/splat.slang",
    "examples/common/adam.slang",
    "examples/gaussians/gaussians.slang",
    "examples/material/material.slang",
    "examples/neural-texture/neural-texture.slang",
    "examples/pucks/pucks.slang",
    "examples/smoke/smoke.slang",
    "examples/splats/splats.slang",
    "test/Frontend/Check/conformance.slang",
    "test/Frontend/Check/generics.slang",
    "test/Frontend/Check/split.slang",
    "test/Frontend/Check/statements.slang",
    "test/Frontend/Declarations/attributes.slang",
    "test/Frontend/IRGen/derivatives.slang",
    "test/Frontend/Lex/macros.slang",
    "test/Frontend/Parse/ambiguities.slang",
    "test/Frontend/Parse/modern.slang",
]


def try_prefix(editor: Editor, uri: str, prefix: str) -> None:
    typed = len(editor.texts[uri])
    editor.replace(uri, typed, typed, prefix[typed:])
    if editor.ask("completion", uri, len(prefix)) is None:
        raise ValueError("completion has no answer")
    editor.ask("signatureHelp", uri, len(prefix))
    hover = editor.ask("hover", uri, len(prefix))
    if hover and not prefix.endswith(get_slice(prefix, hover.range)):
        raise ValueError("the hover is not at the cursor")
    for diagnostic in editor.wait_for_diagnostics(uri):
        get_slice(prefix, diagnostic.range)


def count_failures(server: str, path: Path, lengths: list[int]) -> int:
    text, uri, failures = path.read_text(), path.as_uri(), 0
    editor = None
    for length in lengths:
        if not editor:
            editor = Editor([server], path.parent)
            editor.open(uri, "")
        try:
            try_prefix(editor, uri, text[:length])
        except Exception as error:
            print(f"FAIL {path} after {length} characters: {error!r}", flush=True)
            failures += 1
            editor.quit()
            editor = None
    if editor:
        editor.quit()
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shaders", nargs="*", type=Path, help="default: twenty of the project's")
    parser.add_argument("--server", default="shader-lsp")
    parser.add_argument("--sample", type=int, help="try only this many prefixes of each shader")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    chooser, start = random.Random(options.seed), time.monotonic()
    tried = failures = 0
    for path in options.shaders or [ROOT / name for name in SHADERS]:
        lengths = list(range(len(path.read_text()) + 1))
        if options.sample and options.sample < len(lengths):
            lengths = sorted(chooser.sample(lengths, options.sample))
        failures += count_failures(options.server, path.resolve(), lengths)
        tried += len(lengths)
    print(f"{tried} prefixes, {failures} failures, {time.monotonic() - start:.0f} s")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
