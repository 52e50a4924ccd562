"""Hover, definition, signature help and the outline."""

import pytest
from lsprotocol import types as lsp

LIBRARY = """\
#define SQUARE(x) ((x) * (x))
/// A surface.
/// It is flat.
struct Material : IDifferentiable {
  float3 color; ///< Linear RGB.
  float roughness;
  __init(float3 tint, float r) { color = tint; roughness = r; }
  /** Scales the colour. */
  [mutating] void dim(float by, out float rest) { color *= by; rest = 1 - by; }
}
// Not about what follows.

static const int size = 2 * 8;
enum Kind {
  Matte,
  Glossy = 4, // Shiny.
}
namespace math { T twice<T : IArithmetic>(T x) { return x + x; } }
float pick(float a) { return a; }
float pick(int2 a, float b) { return b; }
"""


def in_function(project, code):
    project.write("lib.slang", LIBRARY)
    project.edit(f"import lib;\nvoid f(Material m, Texture2D<float2> t) {{\n{code}\n}}")


@pytest.mark.parametrize(
    ("code", "shown", "comment"),
    [
        ("Mat$erial n;", "struct Material : IDifferentiable", "A surface.\nIt is flat."),
        ("m.$color;", "float3 Material.color", "Linear RGB."),
        ("m.roughness$;", "float Material.roughness", ""),
        (
            "float r; m.$dim(1, r);",
            "[mutating]\nvoid Material.dim(float by, out float rest)",
            "Scales the colour.",
        ),
        ("let $c = m.color.xy * 2;", "float2 c", ""),
        ("m.color.$zy;", "float2 zy", ""),
        ("$size;", "static const int size = 16", ""),
        ("Kind.$Glossy;", "Kind.Glossy = 4", "Shiny."),
        ("math.$twice(1.5);", "float math.twice<float>(float x)", ""),
        ("$math.twice(1);", "namespace math", ""),
        ("$pick(int2(1), 2);", "float pick(int2 a, float b)", ""),
        ("$pick(", "float pick(float a)\nfloat pick(int2 a, float b)", ""),
        ("$float3 v;", "typealias float3 = vector<float, 3>", ""),
        ("$sin(m.color);", "[Differentiable]\nfloat3 sin<float, 3>(float3 x)", ""),
        ("let g = (int $n) => n;", "int n", ""),
        ("int x = ;\n$x;", "int x", ""),
    ],
)
def test_hover(project, code, shown, comment):
    in_function(project, code)
    expected = f"```slang\n{shown}\n```\n\n{comment}".strip()
    assert project.at_cursor("hover").contents.value == expected


def test_hover_on_macros(start):
    project = start(flags=["-DWIDTH=8"])
    hover = project.at_cursor("hover", "// Squares.\n#define SQ(x) x * x\nint a = $SQ(2);")
    assert hover.contents.value == "```slang\n#define SQ(x) x * x\n```\n\nSquares."
    assert "#define WIDTH 8" in project.at_cursor("hover", "int a[$WIDTH];").contents.value


def test_no_hover_in_a_comment(project):
    assert project.at_cursor("hover", "int a; // $a") is None


@pytest.mark.parametrize(
    ("code", "place"),
    [
        ("m.$color;", "lib.slang:5:color"),
        ("$m.color;", "main.slang:2:m"),
        ("$pick(int2(1), 2);", "lib.slang:20:pick"),
        ("Material.Differential d; d.$color;", "lib.slang:5:color"),
        ("{ int m; $m; }", "main.slang:3:m"),
    ],
)
def test_definition(project, code, place):
    in_function(project, code)
    [target] = project.at_cursor("definition")
    assert project.describe(target.uri, target.range) == place


@pytest.mark.parametrize(
    ("code", "name", "line"),
    [
        ("$sin(1.0);", "sin", "V sin<FLOAT>(V x);"),
        ("$cross(m.color, m.color);", "cross", "cross<FLOAT>(vector<T, 3> a"),
        ("t.$Load(int3(0));", "Load", "Load("),
        ("$float3 v;", "vector", "struct vector<"),
    ],
)
def test_definition_in_the_library(project, code, name, line):
    in_function(project, code)
    [target] = project.at_cursor("definition")
    text = project.read(target.uri)
    assert project.describe(target.uri, target.range).endswith(f":{name}")
    assert line in text.splitlines()[target.range.start.line]
    project.open(target.uri, text)
    assert not project.wait_for_diagnostics(target.uri)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("import $lib;", "lib.slang:1:"),
        ('#include "$lib.slang"', "lib.slang:1:"),
        ("import $neural;", "neural.slang:1:"),
        ('#include "lib.slang"\nstatic int a = $SQUARE(2);', "lib.slang:1:SQUARE"),
        ("void g();\nvoid f() { $g(); }\nvoid g() {}", "main.slang:3:g"),
    ],
)
def test_definition_of_files_macros_and_prototypes(project, text, place):
    project.write("lib.slang", LIBRARY)
    [target] = project.at_cursor("definition", text)
    assert project.describe(target.uri, target.range) == place


@pytest.mark.parametrize(
    ("code", "label", "parameter"),
    [
        ("m.dim($", "void Material.dim(float by, out float rest)", "float by"),
        ("m.dim(min(1, 2), $", "void Material.dim(float by, out float rest)", "out float rest"),
        ("pick({1, 2}, ($", "float pick(int2 a, float b)", "float b"),
        ("pick(vector<int, 2>(1)$, 2);", "float pick(int2 a, float b)", "int2 a"),
        ("Material(m.color, $);", "Material(float3 tint, float r)", "float r"),
        ("math.twice<int>($", "T math.twice<T : IArithmetic>(T x)", "T x"),
    ],
)
def test_signature_help(project, code, label, parameter):
    in_function(project, code)
    answer = project.at_cursor("signatureHelp")
    signature = answer.signatures[answer.active_signature]
    start, end = signature.parameters[answer.active_parameter].label
    assert (signature.label, signature.label[start:end]) == (label, parameter)


def test_no_signature_help_outside_a_call(project):
    in_function(project, "pick(1); if ($")
    assert project.at_cursor("signatureHelp") is None


def test_outline(project):
    uri = project.edit(LIBRARY + "cbuffer Frame { float time; }\nextension Kind { void g() {} }")

    def flatten(symbols, prefix=""):
        for symbol in symbols or []:
            assert symbol.range.start <= symbol.selection_range.start
            assert symbol.range.end >= symbol.selection_range.end
            yield f"{prefix}{symbol.name}"
            yield from flatten(symbol.children, f"{symbol.name}.")

    symbols = project.symbols(uri)
    assert " ".join(flatten(symbols)) == (
        "Material Material.color Material.roughness Material.__init Material.dim size Kind "
        "Kind.Matte Kind.Glossy math math.twice pick pick time Frame "
        "extension Kind extension Kind.g"
    )
    assert symbols[0].kind == lsp.SymbolKind.Struct
    assert (symbols[0].range.start.line, symbols[0].range.end.line) == (3, 9)


def test_flat_outline_of_a_file_that_is_not_open(start):
    project = start(capabilities=lsp.ClientCapabilities())
    symbols = project.symbols(project.write("lib.slang", "struct A { int b; }"))
    assert [(symbol.container_name, symbol.name) for symbol in symbols] == [("", "A"), ("A", "b")]
