"""Writes one shader into a folder in the ways that editors save text."""

import sys
from pathlib import Path

SOURCE = """\
// Größe, in µm
#include "mes données/scale.slangh"
#define TWICE(x) \\
  (2 * (x))
RWStructuredBuffer<float> result;
[numthreads(1, 1, 1)]
void main() {
  result[0] = TWICE(scale); // ±1
}
"""

folder = Path(sys.argv[1])
(folder / "mes données").mkdir(parents=True)
(folder / "mes données/scale.slangh").write_text("static const float scale = 3;", "utf-8-sig")
for name, content in {
    "plain": SOURCE.encode(),
    "bom": SOURCE.encode("utf-8-sig"),
    "crlf": SOURCE.replace("\n", "\r\n").encode(),
    "cr": SOURCE.replace("\n", "\r").encode(),
    "unfinished": SOURCE.rstrip().encode(),
    "tabs": SOURCE.replace("  ", "\t").encode(),
    "latin-1": SOURCE.encode("latin-1").replace("é".encode("latin-1"), "é".encode()),
    "backslash": SOURCE.replace("s/s", "s\\s").encode(),
    "utf-16": SOURCE.encode("utf-16"),
}.items():
    (folder / f"{name}.slang").write_bytes(content)
