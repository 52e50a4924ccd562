"""Turns the SPIR-V grammar into the tables of instructions and enumerants in Grammar.cpp."""

import argparse
import json
import re
from pathlib import Path
from typing import Any

Json = dict[str, Any]
# By category and name. An instruction's category is `Op`.
Entries = dict[tuple[str, str], Json]

ID_KINDS = {"IdScope": "Constant", "IdMemorySemantics": "Constant", "IdRef": "Value"}
QUANTIFIERS = {None: "One", "?": "Optional", "*": "Any"}
SHORT_KINDS = {
    "type": "IdResultType",
    "result": "IdResult",
    "id": "IdRef",
    "scope": "IdScope",
    "int": "LiteralInteger",
}
# The first pattern that matches a name gives its role. The grammar's own classes
# lump most extensions together.
ROLES = {
    "Type": r"Type(?!ForwardPointer).*",
    "Constant": r"(Spec)?Constant.*",
    "Decoration": r"(Member)?Decorate.*",
    "Name": r"(Member)?Name",
    "Mode": r"ExecutionMode.*",
    "Header": r"Capability|Extension|ExtInstImport|String",
    "Structure": r"Function(Parameter|End)?|EntryPoint|MemoryModel|Source.*|ModuleProcessed|"
    r"DecorationGroup|Group(Member)?Decorate|TypeForwardPointer",
    "Terminator": r"Branch.*|Switch|Return.*|Kill|Unreachable|TerminateInvocation|AbortKHR|"
    r"(IgnoreIntersection|TerminateRay)KHR|EmitMeshTasksEXT",
    "Effect": r"GL\.(Modf|Frexp|Interpolate.*)",
    "Pure": r"GL\..*|Undef|S?U?Dot(AccSat)?(KHR)?",
}
PURE_CLASSES = {"Arithmetic", "Bit", "Composite", "Conversion", "Relational_and_Logical"}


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


def read_headers(core: Json, glsl: Json) -> Entries:
    entries: Entries = {}
    for entry in core["instructions"]:
        for name in [entry["opname"], *entry.get("aliases", [])]:
            entries["Op", name.removeprefix("Op")] = entry | {"code": entry["opcode"]}
    for entry in glsl["instructions"]:
        operands = [{"kind": "IdResultType"}, {"kind": "IdResult"}, *entry["operands"]]
        entries["Op", "GL." + entry["opname"]] = entry | {
            "code": entry["opcode"],
            "operands": operands,
        }
    for kind in core["operand_kinds"]:
        for entry in kind.get("enumerants", []):
            for name in [entry["enumerant"], *entry.get("aliases", [])]:
                entries[kind["kind"], name] = entry | {
                    "code": int(str(entry["value"]), 0),
                    "operands": entry.get("parameters", []),
                }
    return entries


def read_operand(word: str) -> Json:
    kind = word.rstrip("?*")
    return {"kind": SHORT_KINDS.get(kind, kind), "quantifier": word[len(kind) :] or None}


def read_newer(text: str) -> Entries:
    entries: Entries = {}
    extensions: list[str] = []
    capabilities: list[str] = []
    for line in text.splitlines():
        words = line.partition("#")[0].split()
        if len(words) == 1:
            extensions, capabilities = words, []
        elif words:
            category, name, code, *operands = words
            if category == "Capability":
                capabilities = [name]
            entries[category, name] = {
                "code": int(code),
                "operands": [read_operand(word) for word in operands],
                "capabilities": capabilities,
                "extensions": extensions,
            }
    return entries


def get_role(name: str, entry: Json) -> str:
    for role, pattern in ROLES.items():
        if re.fullmatch(pattern, name):
            return role
    return "Pure" if entry.get("class") in PURE_CLASSES else "Effect"


def spell_operand(operand: Json) -> str:
    kind = ID_KINDS.get(operand["kind"], "Literal")
    quantifier = QUANTIFIERS[operand.get("quantifier")]
    category = json.dumps(operand["kind"].removeprefix("Id"))
    return f"{{OperandKind::{kind}, Quantifier::{quantifier}, {category}}}"


def tabulate(entries: Entries) -> str:
    operands = Pool("OperandInfo", "grammarOperands")
    capabilities = Pool("Capability", "grammarCapabilities")
    extensions = Pool("StringLiteral", "grammarExtensions")
    instructions = ["static constexpr InstructionInfo instructions[] = {"]
    enumerants = ["static constexpr EnumerantInfo enumerants[] = {"]
    for (category, name), entry in sorted(entries.items()):
        given = entry.get("operands", [])
        inputs = [operand for operand in given if not operand["kind"].startswith("IdResult")]
        codes = [entries["Capability", each]["code"] for each in entry.get("capabilities", [])]
        common = [
            json.dumps(name),
            str(entry["code"]),
            operands.add([spell_operand(operand) for operand in inputs]),
            capabilities.add([f"Capability({code})" for code in codes]),
            extensions.add([json.dumps(extension) for extension in entry.get("extensions", [])]),
        ]
        if category == "Op":
            results = len(given) - len(inputs)
            flags = [name.startswith("GL."), results == 2, results > 0]
            own = [f"InstructionRole::{get_role(name, entry)}", *map(json.dumps, flags)]
        else:
            own = [json.dumps(category)]
        rows = instructions if category == "Op" else enumerants
        rows.append(f"    {{{{{', '.join(common)}}}, {', '.join(own)}}},")
    pools = [pool.define() for pool in (operands, capabilities, extensions)]
    return "\n".join([*pools, *instructions, "};", *enumerants, "};\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("core", type=Path, help="spirv.core.grammar.json")
    parser.add_argument("glsl", type=Path, help="extinst.glsl.std.450.grammar.json")
    parser.add_argument("newer", type=Path, help="NewerGrammar.txt")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    grammars = [json.loads(path.read_bytes()) for path in (args.core, args.glsl)]
    args.output.write_text(tabulate(read_newer(args.newer.read_text()) | read_headers(*grammars)))


if __name__ == "__main__":
    main()
