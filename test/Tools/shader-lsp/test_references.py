import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException


def references(project, text, declaration=True):
    found = project.at_cursor("references", text, context=lsp.ReferenceContext(declaration))
    return [project.describe(place.uri, place.range) for place in found]


def test_references_reach_files_that_are_not_open(project):
    project.write("lib.slang", "int g() { return 1; }\nint g(int x) { return g(); }")
    project.write("far/user.slang", 'import "../lib";\n\nint h() { return g() + g(1); }')
    project.write("unrelated.slang", "int g() { return g(); }")
    text = "import lib;\nint f() { return $g(); } // g"
    uses = ["user.slang:3:g", "lib.slang:2:g", "main.slang:2:g"]
    assert references(project, text, declaration=False) == uses
    assert sorted(references(project, text)) == sorted([*uses, "lib.slang:1:g"])


def test_references_to_a_macro(project):
    text = "#define N 2\n#ifdef N\nstatic int a[$N];\n#endif"
    assert references(project, text) == [f"main.slang:{line}:N" for line in (1, 2, 3)]


def test_highlights(project):
    found = project.at_cursor("documentHighlight", "int f(int $a) {\n{ int a; }\nreturn a; }")
    assert [highlight.range.start.line for highlight in found] == [0, 2]


@pytest.mark.parametrize(
    "text",
    [
        "int f(int $@) { { int old = 1; } return @; } static int old;",
        "struct $@ { __init() {} static @ make() { return @(); } } StructuredBuffer<@> all;",
        "int $@(int a); int old(float2 a); int @(int a) { return @(a) + old(float2(1)); }",
        "interface I { int @(); } struct A : I { int $@() { return 1; } }"
        " struct B { int @() { return 2; } } extension B : I {} struct C { int old(); }"
        " int f<T : I>(T t, B b, C c) { return t.@() + b.@() + c.old(); }",
        "namespace $@ { static int a; } namespace @ { static int b; } int f() { return @::b; }",
        "struct S : IDifferentiable { float $@; int n; }"
        " float f(DifferentialPair<S> s) { return s.p.@ + s.d.@; }",
        "@ f<$@ : IFloat>(@ a) where @.Differential == @ { return @(1); }",
        "enum E { $@ } static const int n = int(E.@); void f(E e) { switch (e) { case E.@: } }",
        "static const int $@ = 2; [numthreads(@, 1, 1)] void main() { float a[@]; }",
        "#define GET(s) s.@\nstruct S { int $@ : 3; } int f(S s) { return GET(s) + s.@; }",
        "cbuffer C { float $@; } float f() { let g = (float x) => x * @; return g(@); }",
        "void $@(inout DifferentialPair<float> x, float d) {}"
        " [BackwardDerivative(@)] float f(float x) { return x; }",
        "[Differentiable] float $@(float x) { return x; }"
        " void f(DifferentialPair<float> p) { bwd_diff(@)(p, 1); fwd_diff(@)(p); }",
        "struct S { __subscript(int $@) -> int { get { return @; } set { int a = @; } } }",
        "T $@<T : IFloat>(T x) { return x; }"
        " __func_extension fwd_diff(@<float>)(DifferentialPair<float> x) -> DifferentialPair<float>"
        " { return x; } void f() { fwd_diff(@<float>)(diffPair(1.0)); }",
        "struct D : IDifferentiable { float $@; } struct S : IDifferentiable"
        " { typealias Differential = D; [DerivativeMember(D.@)] float x; }",
        "/* 😀 */ static int $@; /* é😀 */ int f() { return @; }",
    ],
)
def test_rename(project, text):
    edit = project.at_cursor("rename", text.replace("@", "old"), new_name="größe")
    assert project.apply(edit) == {"main.slang": text.replace("$", "").replace("@", "größe")}


def test_rename_across_files(project):
    project.write("lib.slang", "\ufeffstruct Old {}\r\nOld make();")
    project.write("user.slang", "import lib; static Old a;")
    edit = project.at_cursor("rename", "import lib; static $Old b;", new_name="New")
    assert project.apply(edit) == {
        "lib.slang": "struct New {}\r\nNew make();",
        "user.slang": "import lib; static New a;",
        "main.slang": "import lib; static New b;",
    }
    assert project.describe(project.uri, project.at_cursor("prepareRename")) == "main.slang:1:Old"


@pytest.mark.parametrize(
    ("text", "name", "complaint"),
    [
        ("static int $a;", "1st", "not a name"),
        ("static int $a; static int b;", "b", "would break"),
        ("static int $a; int f(int b) { return a; }", "b", "would change"),
        ("static int b; int f(int $a) { return b; }", "b", "would change"),
        ("static float a = $sin(1.0);", "b", "library"),
        ("static $float3 a;", "b", "library"),
        ("struct S { $__init() {} }", "b", "language"),
        ("struct S : IDifferentiable { static S $dzero() { return {}; } }", "b", "requirement"),
        ("#define $A 1", "b", "macro"),
        ("static int a; $ ", "b", "nothing to rename"),
    ],
)
def test_refused_rename(project, text, name, complaint):
    with pytest.raises(JsonRpcException, match=complaint):
        project.at_cursor("rename", text, new_name=name)
