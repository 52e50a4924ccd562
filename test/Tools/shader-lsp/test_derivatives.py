import pytest
from lsprotocol import types as lsp

COOL = """\
[Differentiable]
float cool(float heat, no_diff int steps, out int taken) {
  for (int i = 0; i < steps; ++i)
    heat = sin(heat);
  taken = steps;
  return heat;
}
[Differentiable] float scale(float x) { return 2 * x; }
void rule(inout DifferentialPair<float> x, float d) {}
[BackwardDerivative(rule)] float ruled(float x) { return x; }
RWStructuredBuffer<float> result;
"""
BACKWARD = (
    "void bwd_diff(cool)(inout DifferentialPair<float> heat, no_diff int steps,"
    " float resultGradient)"
)
ENTRY = "[numthreads(1, 1, 1)] "


def with_call(call, prefix=ENTRY):
    return f"{COOL}{prefix}void main() {{ var p = diffPair(result[0]); {call}; result[0] = p.d; }}"


@pytest.mark.parametrize("prefix", [ENTRY, "", f"{ENTRY}void other() {{}}\n"])
def test_hover_says_what_is_stored(project, prefix):
    text = with_call("$bwd_diff(cool)(p, int(result[1]), 1)", prefix)
    shown = project.at_cursor("hover", text).contents.value
    assert BACKWARD in shown
    assert "bytes (float[" in shown and "for (int i = 0;" in shown and "main.slang:3" in shown


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("$bwd_diff(scale)(p, 1)", "It stores nothing"),
        ("$bwd_diff(ruled)(p, 1)", "handwritten derivative `rule`"),
        ("$bwd_diff(cool)(", BACKWARD),
        ("$bwd_diff(cool)()", "once there are no errors"),
        (
            "$fwd_diff(scale)(p)",
            "DifferentialPair<float> fwd_diff(scale)(DifferentialPair<float> x)",
        ),
        ("bwd_diff($scale)(p, 1)", "[Differentiable]\nfloat scale(float x)"),
    ],
)
def test_hover(project, call, expected):
    assert expected in project.at_cursor("hover", with_call(call)).contents.value


def test_signature_help(project):
    answer = project.at_cursor("signatureHelp", with_call("bwd_diff(cool)(p, $"))
    assert ([signature.label for signature in answer.signatures], answer.active_parameter) == (
        [BACKWARD],
        1,
    )


DIFFERENTIATE = (
    f"\nRWStructuredBuffer<float> result;\n{ENTRY}void main()"
    " { var p = diffPair(result[0]); bwd_diff(f)(p, 1); result[0] = p.d; }"
)


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        (
            "  float g(float x) { return x; }\n[Differentiable] float f(float x) { return g(x); }",
            [("  float g", "  [Differentiable]\n  float g"), ("g(x);", "no_diff g(x);")],
        ),
        (
            "struct S { float2 g(float x) { return x; } } static S s[2];\n"
            "[Differentiable] float f(float x) { return s[0].g(x).y; }",
            [("float2 g", "[Differentiable] float2 g"), ("s[0].g(x)", "(no_diff s[0].g(x))")],
        ),
        (
            "[Differentiable] float f(float x) { result[1] = 2 * (x + 1); return x; }",
            [("2 * (x + 1)", "detach(2 * (x + 1))")],
        ),
        (
            "struct Box { float v; }\n"
            "[Differentiable] float f(float x) { Box b = Box(x); return b.v; }",
            [("struct Box", "struct Box : IDifferentiable")],
        ),
    ],
)
def test_quick_fixes(project, text, changes):
    text += DIFFERENTIATE
    uri = project.edit(text)
    [problem] = project.diagnostics()
    params = lsp.CodeActionParams(
        lsp.TextDocumentIdentifier(uri), problem.range, lsp.CodeActionContext([problem])
    )
    fixes = project.request(lsp.TEXT_DOCUMENT_CODE_ACTION, params)
    results = [project.apply(fix.edit)["main.slang"] for fix in fixes]
    assert results[: len(changes)] == [text.replace(old, new) for old, new in changes]
    for result in results:
        project.edit(result)
        assert not project.diagnostics()
