"""Mapping a function over arrays."""

from types import MappingProxyType, SimpleNamespace
from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import shaderdialect as sd

module = sd.loads("""
    struct Light { float3 colour; int count; }
    struct Scene { Light lights[2]; bool isLit; }
    enum Side { Left, Right = 5 }
    interface IShape { float area(); }
    struct Square : IShape { float side; float area() { return side * side; } }

    float mad3(float a, float b, float c) { return a * b + c; }
    float3 scale(float3 v, float by) { return v * by; }
    float2 turn(float2x3 m, float3 v) { return mul(m, v); }
    float total(float values[]) {
      float sum = 0;
      for (int i = 0; i < values.getCount(); ++i)
        sum += values[i];
      return sum;
    }
    Light brighten(Light light, float by) { return {light.colour * by, light.count + 1}; }
    int countLights(Scene s) { return s.isLit ? s.lights[0].count + s.lights[1].count : 0; }
    int address(int3 index) { return 100 * index.x + 10 * index.y + index.z; }
    uint next(uint index) { return index + 1; }
    float split(float x, out int whole, inout float sum) {
      whole = int(x);
      sum += x;
      return x - whole;
    }
    void halve(float x, out float result) { result = x / 2; }
    Tuple<float, bool> sign2(float x) { return makeTuple(abs(x), x < 0); }
    Side flip(Side side) { return side == Side.Left ? Side.Right : Side.Left; }
    float blend(float a, float3 v = float3(1, 2, -3), float gain = 2) { return a * v.z * gain; }
    T twice<T : IArithmetic>(T x) { return x + x; }
    T first<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> v) { return v[0] * T(N); }
    float measure(IShape shape) { return shape.area(); }
    int which(float x) { return 0; }
    int which(double x) { return 1; }
    int which(int x) { return 2; }
    int which(float3 x) { return 3; }
    int64_t wide(int8_t a, uint16_t b, half c, uint64_t d) {
      return a + int64_t(b) + int64_t(c) + int64_t(d >> 32);
    }
""")
random = np.random.default_rng(0)


def draw(*shape: int) -> Any:
    return random.standard_normal(shape).astype(np.float32)


@pytest.mark.parametrize(
    "shapes",
    [
        [(1000,), (1000,), ()],
        [(7, 1, 300), (5, 1), (300,)],
        [(90, 3), (3,), (90, 1)],
        [(2, 0, 3), (3,), (1, 1)],
    ],
)
def test_broadcasting(shapes: list[tuple[int, ...]], device: str) -> None:
    a, b, c = (draw(*shape) for shape in shapes)
    result = module.mad3(a, c=c, b=b, _device=device)
    assert result.dtype == np.float32 and result.shape == (a * b + c).shape
    assert_allclose(result, a * b + c, atol=1e-6)


def test_any_strides(device: str) -> None:
    v, by = draw(3, 40, 50).T[::-1, ::2], draw(20, 50)[::-1].T
    assert_array_equal(module.scale(v, by, _device=device), v * by[..., None])


def test_numbers_and_sequences(device: str) -> None:
    assert_array_equal(module.scale((1, 2, 3), 2, _device=device), [2, 4, 6])
    assert_array_equal(module.turn([[1, 2, 3], [4, 5, 6]], (1, 0, 2), _device=device), [7, 16])
    assert module.total(range(300), _device=device) == 44850


def test_sequences_map_and_may_hold_arrays() -> None:
    assert isinstance(module.mad3(1, np.float64(2), True), np.float32)
    assert_array_equal(module.scale(1, [2, 3]), [[2, 2, 2], [3, 3, 3]])
    x = draw(4)
    assert_array_equal(module.scale((x, 0, 1), 2)[:, 0], 2 * x)


def test_matrices_are_rows_and_columns() -> None:
    m, v = draw(5, 2, 3), draw(3)
    assert_allclose(module.turn(m, v), m @ v, atol=1e-6)


def test_structs() -> None:
    colour = draw(6, 3)
    for light in ({"colour": colour, "count": 2}, SimpleNamespace(colour=colour, count=2)):
        result = module.brighten(light, 2.0)
        assert_array_equal(result["colour"], 2 * colour)
        assert_array_equal(result["count"], np.full(6, 3, np.int32), strict=True)
    lights = [{"colour": 0, "count": 1}, {"colour": 0, "count": np.arange(2, dtype=np.int32)}]
    is_lit = np.array([[True], [False]])
    assert_array_equal(module.countLights({"lights": lights, "isLit": is_lit}), [[1, 2], [0, 0]])
    assert module.measure({"_type": "Square", "side": 3}) == 9


def test_private_and_constant_fields() -> None:
    closed = sd.loads("""
        struct Box { private float x; let values : float; float sum() { return x + values; } }
        float step(float a, float b) { return 7; }""")
    assert closed["Box.sum"](MappingProxyType({"x": 1, "values": 2})) == 3
    assert closed.step(np.float16(1), 2) == 7


def test_grids(device: str) -> None:
    i, j, k = np.indices((2, 3, 200))
    assert_array_equal(module.address(sd.grid((2, 3, 200)), _device=device), 100 * i + 10 * j + k)
    assert_array_equal(module.next(sd.grid(1), _device=device), [1])


def test_out_parameters() -> None:
    x, sums = np.array([1.5, 2.25], np.float32), np.array([10, 20], np.float32)
    for arguments in ((x, sums), (x, None, sums)):
        assert_array_equal(module.split(*arguments), [[0.5, 0.25], [1, 2], [11.5, 22.25]])
    assert_array_equal(sums, [10, 20])
    assert module.halve(3) == (1.5,)
    assert module.sign2(-2) == (2, True)


def test_enums_defaults_and_small_types() -> None:
    assert_array_equal(module.flip([0, 5]), [5, 0])
    assert (module.blend(1), module.blend(1, gain=5)) == (-6, -15)
    assert module.wide(-3, np.array([4], np.uint8), 2.0, 2**63) == [2**31 + 3]


def test_generics_follow_the_dtype() -> None:
    for dtype in (np.float64, np.float16, np.int32):
        assert_array_equal(module.twice(np.ones(3, dtype)), np.full(3, 2, dtype), strict=True)
    assert module.twice(1.5) == 3 and module.twice(2).dtype == np.int32
    assert_array_equal(module.first(np.ones((5, 2))), np.full(5, 2.0), strict=True)
    assert module.first((2, 0, 0)) == 6


def test_overloads() -> None:
    arguments = (1.0, np.ones(()), 1, (1, 2, 3), np.ones(3, np.float32))
    assert [module.which(each) for each in arguments] == [0, 1, 2, 3, 3]


def test_a_result_of_the_callers(device: str) -> None:
    a, whole = draw(50), np.zeros((2, 100), np.float32)
    part = whole[:, ::2]
    assert module.mad3(a, 2, 0, _result=part, _device=device) is part
    assert_array_equal(part, [2 * a, 2 * a])
    assert not whole[:, 1::2].any()


def test_a_result_may_overlap_an_argument() -> None:
    a = np.arange(1000, dtype=np.float32)
    module.mad3(a[::-1], 1, 0, _result=a)
    module.mad3(a, 2, 0, _result=a)
    assert_array_equal(a, 2 * np.arange(1000)[::-1])


def test_any_array_with_dlpack() -> None:
    a = draw(4)

    class Foreign:
        def __dlpack__(self, **options: Any) -> Any:
            return a.__dlpack__(**options)

    assert_array_equal(module.mad3(Foreign(), 1, memoryview(a)), 2 * a)


@pytest.mark.parametrize(
    ("name", "arguments", "keywords", "error", "message"),
    [
        ("scale", (np.ones(3), 1), {}, TypeError, "'v'.*float32.*float64"),
        ("next", (np.ones(3, np.int32),), {}, TypeError, "'index'.*uint32.*int32"),
        ("scale", (np.ones(3, ">f4"), 1), {}, TypeError, "'v'.*>f4"),
        ("scale", (draw(5, 4), 1), {}, ValueError, r"'v'.*\(3,\).*\(5, 4\)"),
        ("scale", ((1, 2), 1), {}, ValueError, r"'v'.*\(3,\).*\(2,\)"),
        ("scale", (draw(5, 3), draw(4)), {}, ValueError, r"'by'.*\(4,\).*'v'.*\(5, 3\)"),
        ("scale", ("red", 1), {}, TypeError, "'v'.*str"),
        ("scale", (1, None), {}, TypeError, "'by'.*NoneType"),
        ("scale", (1,), {}, TypeError, "needs an argument for 'by'"),
        ("scale", (1, 2, 3), {}, TypeError, "at most 2 arguments"),
        ("scale", (1, 2), {"v": 1}, TypeError, "'v' has two"),
        ("scale", (1, 2), {"bye": 1}, TypeError, "no parameter 'bye'"),
        ("scale", (1, 2), {"_device": "tpu"}, ValueError, "tpu"),
        ("next", (1.5,), {}, TypeError, "'index' takes uint, not float"),
        ("next", (-1,), {}, ValueError, "'index'.*-1"),
        ("next", (sd.grid((2, 2)),), {}, ValueError, r"'index'.*\(2, 2\)"),
        ("address", (sd.grid((2**20,) * 3),), {}, ValueError, "at most"),
        ("halve", (sd.grid(2),), {}, TypeError, "'x'.*grid"),
        ("halve", (1,), {"result": draw(1)}, TypeError, "'result' is an out"),
        ("brighten", ({"colour": 1}, 1), {}, TypeError, "'light'.*without 'count'"),
        ("brighten", ({"colour": 1, "count": 1, "x": 1}, 1), {}, TypeError, "'light'.*'x'"),
        ("brighten", ({"colour": 1, "count": 0.5}, 1), {}, TypeError, "'light.count'"),
        ("measure", ({"side": 1},), {}, TypeError, "'_type'"),
        ("first", (np.ones(2, np.int32),), {}, TypeError, "first<int, 2>"),
        ("which", ("x",), {}, TypeError, "no overload"),
        ("next", (sd.grid(3),), {"_result": draw(3)}, TypeError, "'_result'.*uint32"),
        ("mad3", (draw(3), 1, 1), {"_result": draw(1)}, ValueError, r"\(3,\).*\(1,\)"),
        ("mad3", (1, 1, 1), {"_result": np.broadcast_to(draw(1), 3)}, ValueError, "read-only"),
    ],
)
def test_errors(
    name: str, arguments: Any, keywords: Any, error: type[Exception], message: str
) -> None:
    with pytest.raises(error, match=message):
        module[name](*arguments, **keywords)
