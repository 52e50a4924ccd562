import pytest

DECLARATIONS = """\
#define LIMIT 4
interface IShape { float area(); }
struct Base { int id; }
struct Box : Base, IShape {
  /// Half of it.
  float3 extent;
  private int secret;
  static Box unit() { return {}; }
  float area() { return 1; }
}
extension Box { void grow() {} }
enum Kind { Matte, Glossy }
namespace math { float tau() { return 6; } }
cbuffer Frame { float time; }
ConstantBuffer<Box> bound;
RWStructuredBuffer<Box> boxes;
"""


def labels(project, text):
    return {item.label for item in project.at_cursor("completion", text).items}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("box.$", "area extent grow id"),
        ("box.ex$tent = 1; }", "area extent grow id"),
        ("box.$\n  int next = 1; }", "area extent grow id"),
        ("if (max(1, boxes[0].$", "area extent grow id"),
        ("int a = ; bound.$", "area extent grow id"),
        ("Box.$", "unit"),
        ("shape.$", "area"),
        ("Kind::$", "Glossy Matte"),
        ("math.$", "tau"),
        ("absent.$", ""),
        ("// box.$", ""),
        ('"box.$', ""),
        ("float a = 1.$", ""),
        ("float na$", ""),
    ],
)
def test_exactly(project, code, expected):
    text = f"{DECLARATIONS}void f<T : IShape>(Box box, T shape) {{\n  {code}"
    assert " ".join(sorted(labels(project, text))) == expected


@pytest.mark.parametrize(
    ("text", "present", "absent"),
    [
        (
            "void f<T>(int param) { int before; { int inner; } $\n int after; }",
            "T param before f Box time math LIMIT lerp float4x4 Texture2D return",
            "inner after extent tau Frame",
        ),
        ("extension Box { float g() { return $", "extent secret id grow", "Matte"),
        ("using namespace math;\nstatic float a = t$", "tau time", "extent"),
        ("void f(Box box) { box.extent.$", "x z xyz rgb", "w"),
        ("void f() { boxes.$", "Load GetDimensions", "extent"),
        ("void f(B$", "Box Buffer", "extent"),
        ("[$", "Differentiable numthreads", "Box"),
        ('[shader("compute")][nu$', "numthreads", "Box"),
        ("void f() { boxes[$", "time", "numthreads"),
        ("#$", "include define", "Box"),
        ("#if $", "LIMIT", "Box"),
        ("import $", "lib lights neural", "Box main"),
        ("import lights.$", "point_light", "lib"),
        ("import lib;\nstatic int a = $", "shown", "hidden"),
    ],
)
def test_among_others(project, text, present, absent):
    project.write("lib.slang", "module lib; public static int shown; static int hidden;")
    project.write("lights/point-light.slang", "")
    found = labels(project, DECLARATIONS + text)
    assert not set(present.split()) - found
    assert not set(absent.split()) & found


def test_details(project):
    items = project.at_cursor("completion", DECLARATIONS + "void f(Box box) { box.$").items
    [extent] = [item for item in items if item.label == "extent"]
    assert (extent.detail, extent.documentation.value) == ("float3 Box.extent", "Half of it.")


def test_the_nearest_comes_first(project):
    items = project.at_cursor("completion", "static int a; void f() { int z; $").items
    assert min(items, key=lambda item: item.sort_text).label == "z"
