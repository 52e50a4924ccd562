"""Turns the SPIR-V grammar into the table of instructions that Grammar.cpp includes."""

import argparse
import json
from pathlib import Path
from typing import Any

Json = dict[str, Any]

ID_KINDS = {"IdScope": "Constant", "IdMemorySemantics": "Constant", "IdRef": "Value"}
QUANTIFIERS = {None: "One", "?": "Optional", "*": "Any"}


class Pool:
    """A C++ array whose slices the rows refer to. Equal lists share a slice."""

    def __init__(self, element: str, name: str) -> None:
        self.element = element
        self.name = name
        self.items: list[str] = []
        self.starts: dict[tuple[str, ...], int] = {}

    def add(self, items: list[str]) -> str:
        if not items:
            return "{}"
        if tuple(items) not in self.starts:
            self.starts[tuple(items)] = len(self.items)
            self.items += items
        return f"{{{self.name} + {self.starts[tuple(items)]}, {len(items)}}}"

    def define(self) -> str:
        return f"static constexpr {self.element} {self.name}[] = {{{', '.join(self.items)}}};"


def spell_operand(operand: Json) -> str:
    kind = ID_KINDS.get(operand["kind"], "Literal")
    return f"{{OperandKind::{kind}, Quantifier::{QUANTIFIERS[operand.get('quantifier')]}}}"


def tabulate(core: Json, glsl: Json) -> str:
    capability_codes = {
        name: entry["value"]
        for kind in core["operand_kinds"]
        if kind["kind"] == "Capability"
        for entry in kind["enumerants"]
        for name in [entry["enumerant"], *entry.get("aliases", [])]
    }
    named = {entry["opname"].removeprefix("Op"): entry for entry in core["instructions"]}
    named |= {"GL." + entry["opname"]: entry for entry in glsl["instructions"]}

    operands = Pool("OperandInfo", "grammarOperands")
    capabilities = Pool("spirv::Capability", "grammarCapabilities")
    extensions = Pool("StringLiteral", "grammarExtensions")
    rows = []
    for name, entry in sorted(named.items()):
        given = entry.get("operands", [])
        inputs = [operand for operand in given if not operand["kind"].startswith("IdResult")]
        is_extended = name.startswith("GL.")
        codes = [capability_codes[capability] for capability in entry.get("capabilities", [])]
        cells = [
            json.dumps(name),
            str(entry["opcode"]),
            json.dumps(is_extended),
            json.dumps(is_extended or len(inputs) < len(given)),
            operands.add([spell_operand(operand) for operand in inputs]),
            capabilities.add([f"spirv::Capability({code})" for code in codes]),
            extensions.add([json.dumps(extension) for extension in entry.get("extensions", [])]),
        ]
        rows.append(f"    {{{', '.join(cells)}}},")
    pools = [pool.define() for pool in (operands, capabilities, extensions)]
    return "\n".join([*pools, "static constexpr InstructionInfo grammar[] = {", *rows, "};\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("core", type=Path, help="spirv.core.grammar.json")
    parser.add_argument("glsl", type=Path, help="extinst.glsl.std.450.grammar.json")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    grammars = [json.loads(path.read_bytes()) for path in (args.core, args.glsl)]
    args.output.write_text(tabulate(*grammars))


if __name__ == "__main__":
    main()
