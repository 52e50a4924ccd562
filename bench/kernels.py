"""The kernels of a folder of workloads, whose comments say how to run them.

//BUFFER: NAME COUNT zero | uniform LOW HIGH
//KERNEL: ENTRY GROUPS_X [GROUPS_Y]
"""

import re
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Kernel:
    source: Path
    entry: str
    groups: list[str]
    buffers: list[list[str]]

    @property
    def name(self) -> str:
        return f"{self.source.stem}.{self.entry}"

    @property
    def dispatch(self) -> str:
        return f"{self.entry}:{','.join(self.groups)}"

    @property
    def bindings(self) -> list[str]:
        return [
            f"{name}={'zeros' if kind == 'zero' else 'random'}:{':'.join([count, *bounds])}"
            for name, count, kind, *bounds in self.buffers
        ]

    @property
    def outputs(self) -> list[str]:
        """A gradient writes the zeroed buffers named ...Grad, and a primal the others."""
        zeroed = [name for name, _, kind, *_ in self.buffers if kind == "zero"]
        return [name for name in zeroed if name.endswith("Grad") == (self.entry == "gradient")]


def directives(source: Path, kind: str) -> list[list[str]]:
    return [line.split() for line in re.findall(rf"^//{kind}: (.*)", source.read_text(), re.M)]


def find_kernels(folder: Path, only: str) -> list[Kernel]:
    """The kernels in `folder` whose names contain `only`."""
    kernels = [
        Kernel(source, entry, groups, directives(source, "BUFFER"))
        for source in sorted(folder.glob("*.slang"))
        for entry, *groups in directives(source, "KERNEL")
    ]
    return [kernel for kernel in kernels if only in kernel.name]
