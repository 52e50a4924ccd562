"""Prints what a host depends on in a SPIR-V module and in its reflection JSON.

    interface.py MODULE.spv REFLECTION.json

The module's part uses no names, so the output of any compiler compares alike.
"""

import json
import sys
from array import array
from collections import defaultdict
from pathlib import Path

ENTRY_POINT, TYPE_ARRAY, TYPE_RUNTIME_ARRAY, TYPE_STRUCT, TYPE_POINTER = 15, 28, 29, 30, 32
VARIABLE, DECORATE, MEMBER_DECORATE = 59, 71, 72
SPEC_ID, ROW_MAJOR, ARRAY_STRIDE, MATRIX_STRIDE = 1, 4, 6, 7
LOCATION, BINDING, DESCRIPTOR_SET, OFFSET = 30, 33, 34, 35
QUALIFIERS = {13: "noperspective", 14: "flat", 16: "centroid", 17: "sample"}
NUMBERED = {32: "index", 43: "attachment"}
STAGES = {0: "vertex", 4: "fragment", 5: "compute"}
RAY_STAGES = ["raygeneration", "intersection", "anyhit", "closesthit", "miss", "callable"]
STAGES.update(enumerate(RAY_STAGES, 5313))
STORAGE = {0: "handle", 1: "in", 2: "uniform", 3: "out", 9: "push", 12: "storage", 5343: "record"}


class Module:
    def __init__(self, path):
        words = array("I", Path(path).read_bytes())
        self.types, self.variables, self.entries = {}, {}, []
        self.decorations = defaultdict(dict)
        at = 5
        while at < len(words):
            end = at + (words[at] >> 16)
            self.read(words[at] & 0xFFFF, list(words[at + 1 : end]))
            at = end

    def read(self, opcode, operands):
        if opcode == ENTRY_POINT:
            name_end = next(i for i in range(2, len(operands)) if operands[i] >> 24 == 0)
            self.entries.append((STAGES[operands[0]], operands[name_end + 1 :]))
        elif opcode in (TYPE_ARRAY, TYPE_RUNTIME_ARRAY, TYPE_STRUCT, TYPE_POINTER):
            self.types[operands[0]] = (opcode, operands[1:])
        elif opcode == VARIABLE and operands[2] in STORAGE:
            self.variables[operands[1]] = (self.types[operands[0]][1][1], STORAGE[operands[2]])
        elif opcode == DECORATE:
            self.decorations[operands[0]][operands[1]] = operands[-1]
        elif opcode == MEMBER_DECORATE:
            self.decorations[operands[0], operands[1]][operands[2]] = operands[-1]

    def offsets(self, type_id, start, strides=""):
        """Each leaf's offset, then its arrays' strides and its matrix's stride."""
        opcode, parts = self.types.get(type_id, (None, []))
        if opcode in (TYPE_ARRAY, TYPE_RUNTIME_ARRAY):
            stride = self.decorations[type_id].get(ARRAY_STRIDE)
            return self.offsets(parts[0], start, strides + (f"[{stride}]" if stride else ""))
        if opcode != TYPE_STRUCT:
            return [f"{start}{strides}"]
        leaves = []
        for index, part in enumerate(parts):
            member = self.decorations[type_id, index]
            matrix = ""
            if MATRIX_STRIDE in member:
                matrix = f"{'r' if ROW_MAJOR in member else 'c'}{member[MATRIX_STRIDE]}"
            offset = start + member[OFFSET]
            leaves += [leaf + matrix for leaf in self.offsets(part, offset, strides)]
        return leaves

    def describe(self, variable):
        type_id, storage = self.variables[variable]
        own = self.decorations[variable]
        words = [storage]
        if BINDING in own:
            words.append(f"{own[DESCRIPTOR_SET]}.{own[BINDING]}")
        elif LOCATION in own:
            words.append(str(own[LOCATION]))
            words += [name for key, name in QUALIFIERS.items() if key in own]
        elif storage not in ("push", "record"):
            return None
        words += [f"{name}={own[key]}" for key, name in NUMBERED.items() if own.get(key)]
        if storage in ("uniform", "storage", "push", "record"):
            words.append("{" + " ".join(self.offsets(type_id, 0)) + "}")
        return " ".join(words)

    def lines(self):
        for stage, interface in self.entries:
            used = [self.describe(id_) for id_ in interface if id_ in self.variables]
            yield f"{stage}: " + ", ".join(sorted(filter(None, used)))
        constants = sorted(own[SPEC_ID] for own in self.decorations.values() if SPEC_ID in own)
        if constants:
            yield f"constants: {constants}"


def describe_slot(slot):
    if slot["kind"] == "uniform":
        return f"{slot['offset']}+{slot['size']}"
    space = f"{slot['space']}." if "space" in slot else ""
    count = f"x{slot['count']}" if "count" in slot else ""
    return f"{slot['kind']}:{space}{slot['index']}{count}"


def describe_variable(variable):
    slots = variable.get("bindings") or filter(None, [variable.get("binding")])
    words = [variable.get("name", "result"), *map(describe_slot, slots)]
    inner = variable["type"]
    while part := inner.get("elementType") or inner.get("resultType"):
        inner = part
    if inner.get("fields"):
        words.append("{" + ", ".join(map(describe_variable, inner["fields"])) + "}")
    return " ".join(words)


if __name__ == "__main__":
    print(*Module(sys.argv[1]).lines(), sep="\n")
    reflection = json.loads(Path(sys.argv[2]).read_text())
    variables = reflection["parameters"]
    for entry in reflection["entryPoints"]:
        variables += [p for p in entry.get("parameters", []) if "stage" not in p and "binding" in p]
    print(*map(describe_variable, variables), sep="\n")
