"""Checks that each stored module in a folder is the same as text and as bytecode."""

import subprocess
import sys
from pathlib import Path


def optimize(module: bytes, *flags: str) -> bytes:
    return subprocess.check_output(["shader-opt", *flags], input=module)


def main() -> None:
    stored = sorted(Path(sys.argv[1]).glob("*.mlirbc"))
    assert stored, "no stored bytecode"
    for path in stored:
        expected = optimize(path.with_suffix(".mlir").read_bytes())
        assert optimize(path.read_bytes()) == expected, f"{path.name} differs from its text"
        assert optimize(optimize(expected, "--emit-bytecode")) == expected, f"{path.name} changed"


if __name__ == "__main__":
    main()
