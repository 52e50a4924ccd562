"""Writes sources that each pass one of the compiler's limits into a folder."""

import sys
from pathlib import Path

DEEP = 5000


def chain(template, count):
    """Repeats a declaration, in which $ is a number and @ the one before it."""
    return "".join(template.replace("$", str(i + 1)).replace("@", str(i)) for i in range(count))


WRAPPERS = "struct A<T> {} struct B<T> {}"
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
    "aliases": "struct P<X, Y> {} typealias T0 = int;" + chain("typealias T$ = P<T@, T@>;", 60),
    "fields": "struct S0 {}" + chain("struct S$ { S@ a, b; }", 60),
    "deep-fields": "struct S0 {}" + chain("struct S$ { S@ a; }", 2000),
    "interfaces": WRAPPERS
    + "interface I0<T> {}"
    + chain("interface I$<T> : I@<A<T>>, I@<B<T>> {}", 16),
    "constants": """struct F<int D, int64_t N> {
        static const int v = D > 40 ? 1 : F<D + 1, 2 * N>.v + F<D + 1, 2 * N + 1>.v;
    }
    static int a[F<0, 1>.v];""",
    # Each of these has 2^60 paths through it, and passes no limit.
    "shared": "interface A0 {} interface B0 {}"
    + chain("interface A$ : A@, B@ {} interface B$ : A@, B@ {}", 60)
    + "int use(A60 value) { return 1; }"
    + "static const float k0 = 1; static const int2 v0 = int2(1, 1);"
    + chain("static const float k$ = (k@ + k@) / 2;", 60)
    + chain("static const int2 v$ = int2(v@.x * v@.x, 1);", 60)
    + 'static_assert(int(k60) + v60.x == 2, "");'
    + WRAPPERS
    + "struct S<T> { S<A<T>> *a; S<B<T>> *b; } uniform S<int> root;",
    "lists": "struct S0 { int a; }"
    + chain("struct S$ { S@ a; }", 60)
    + f"static S60 s = {'{' * 61}none{'}' * 61};",
    "targets": "void f() {" + "__target_switch { case hlsl: case glsl: " * 60 + "}" * 61,
    "optionals": "struct S {}"
    + f"{'Optional<' * 60}int{'>' * 60} f({'Optional<' * 60}S{'>' * 60} s) {{ return s; }}",
}
sources |= {f"chain{i}": f"import chain{i + 1};" for i in range(300)}

folder = Path(sys.argv[1])
folder.mkdir(parents=True)
for name, text in sources.items():
    (folder / f"{name}.slang").write_text(text + "\n")
