"""Writes sources that each pass one of the compiler's limits into a folder."""

import sys
from pathlib import Path

DEEP = 5000
sources = {
    "parentheses": "static int x = " + "(" * DEEP + "1" + ")" * DEEP + ";",
    "blocks": "void f() " + "{" * DEEP + "}" * DEEP,
    "sum": "static int x = 1" + " + 1" * DEEP + ";",
    "types": "struct S {" * DEEP + "}" * DEEP,
    "condition": "#if " + "(" * DEEP + "1" + ")" * DEEP + "\n#endif",
    "self": '#include "self.slang"',
    "empty": "",
    "includes": '#include "empty.slang"\n' * 20000,
    "semicolons": ";" * 100000,
    "tokens": '#include "semicolons.slang"\n' * 100,
    "deep-macro": "".join(f"#define M{i} M{i + 1}\n" for i in range(300)) + "M0",
    "wide-macro": "".join(f"#define M{i} M{i + 1} M{i + 1}\n" for i in range(40)) + "M0",
    "errors": "int;\n" * 200,
}
sources |= {f"chain{i}": f"import chain{i + 1};" for i in range(300)}

folder = Path(sys.argv[1])
folder.mkdir(parents=True)
for name, text in sources.items():
    (folder / f"{name}.slang").write_text(text + "\n")
