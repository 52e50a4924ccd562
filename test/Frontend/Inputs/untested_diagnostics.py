"""Lists the frontend's diagnostics that no lit test expects, and fails if there are any."""

import re
import sys
from pathlib import Path

ROW = re.compile(r'constexpr (?:Error|Warning|Note) (\w+)\{\s*(?:\d+,)?((?:\s*"(?:[^"\\]|\\.)*")+)')
EXPECTATION = re.compile(r"(?:error|warning|note): (.*)")
# A test may leave out the end of a message, once this much of it has matched.
DISTINCTIVE = 16


def to_pattern(text):
    pattern, matched = "", 0
    for piece in re.findall(r"\{\d\}|.", text):
        if len(piece) > 1:
            pattern += ".*"
        else:
            pattern += re.escape(piece) if matched < DISTINCTIVE else f"(?:{re.escape(piece)}|$)"
            matched += 1
    return re.compile(pattern)


root = Path(sys.argv[1])
expected = {
    message
    for path in (root / "test").rglob("*")
    if path.suffix in (".slang", ".test")
    for message in EXPECTATION.findall(path.read_text("utf-8", "replace"))
}
untested = []
for header in sorted((root / "include/ShaderDialect/Frontend/Diagnostics").glob("*.h")):
    for name, literals in ROW.findall(header.read_text()):
        text = "".join(re.findall(r'"((?:[^"\\]|\\.)*)"', literals)).replace('\\"', '"')
        if not any(map(to_pattern(text).match, expected)):
            untested.append(f"{header.name}: {name}: {text}")
sys.exit("\n".join(untested) or 0)
