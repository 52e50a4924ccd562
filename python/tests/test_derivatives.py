"""`vjp`, `jvp` and `check_gradient`, and the kernels of higher orders beneath them."""

from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import shaderdialect as sd

SOURCE = """
struct Spring : IDifferentiable { float stiffness; float2 stretch; no_diff float damping; int id; }

[Differentiable] float product(float a, float b) { return a * a * b; }
[Differentiable] half small(half a, half b) { return a * b; }
[Differentiable] double wave(double x, double y) { return sin(x * y); }
[Differentiable] float2 turn(float2x2 m, float2 v) { return mul(m, v); }
[Differentiable] float2 tension(Spring s, int n, out float energy) {
  energy = s.stiffness * dot(s.stretch, s.stretch);
  return s.stiffness * s.stretch * s.damping * n;
}
[Differentiable] float kinked(float x) { return max(x, 0.0) + abs(x - 1) + clamp(x, -1.0, 2.0); }
[Differentiable] float counted(float x, RWStructuredBuffer<int> calls) {
  int before;
  InterlockedAdd(calls[0], 1, before);
  return x * (before + 2);
}
[ForwardDifferentiable] float onlyForward(float x) { return x * x; }
float plain(float x) { return x; }

[Differentiable] [ForwardDerivative(wrongForward)]
float badForward(float x, float y) { return x * y; }
DifferentialPair<float> wrongForward(DifferentialPair<float> x, DifferentialPair<float> y) {
  return diffPair(x.p * y.p, x.d * y.p + 1.05 * x.p * y.d);
}
[BackwardDerivative(scaledBackward)] float onlyBackward(float x, no_diff float by) { return x * x; }
void scaledBackward(inout DifferentialPair<float> x, float by, float d) {
  x = diffPair(x.p, by * x.p * d);
}
[Differentiable] [BackwardDerivative(scaledBackward)]
float badBackward(float x, no_diff float by) { return x * x; }

[Differentiable] float overrun(float x, int n, RWStructuredBuffer<int> counter) {
  [MaxIters(4)] for (int i = 0; i < n; ++i) {
    int ticket;
    InterlockedAdd(counter[0], 1, ticket);
    x = sin(x * ticket);
  }
  return x;
}
"""
module = sd.loads(SOURCE)
random = np.random.default_rng(0)


def draw(*shape: int) -> Any:
    return random.standard_normal(shape).astype(np.float32)


def sum_to(values: Any, shape: tuple[int, ...]) -> Any:
    padded = (1,) * (values.ndim - len(shape)) + shape
    axes = tuple(axis for axis, size in enumerate(padded) if size == 1)
    return values.sum(axes, np.float64).reshape(shape)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ((100_000,), ()),
        ((300, 1), (200,)),
        ((3,), (20_000, 1)),
        ((4, 1, 130), (1, 70, 1)),
        ((0, 3), (3,)),
    ],
)
def test_broadcast_gradients_are_summed(left: Any, right: Any, device: str) -> None:
    a, b = draw(*left), draw(*right)
    value, pullback = sd.vjp(module.product, a, b, _device=device)
    seed = draw(*value.shape)
    da, db = pullback(seed)
    assert (da.shape, db.shape) == (left, right)
    assert_allclose(da, sum_to(2 * a * b * seed, left), rtol=1e-3, atol=2e-3)
    assert_allclose(db, sum_to(a * a * seed, right), rtol=1e-3, atol=2e-3)


@pytest.mark.parametrize("shape", [(), (3,), (350_003, 1)])
def test_a_gpu_makes_several_calls_in_a_thread(shape: tuple[int, ...]) -> None:
    a, b = np.abs(draw(350_003, 3)), np.ones(shape, np.float32)
    value, pullback = sd.vjp(module.product, a, b, _device="vulkan")
    assert_array_equal(value, a * a)
    da, db = pullback(1)
    assert_array_equal(da, 2 * a)
    assert_allclose(db, sum_to(a * a, shape), rtol=1e-3)


def test_a_sum_of_halves_keeps_growing() -> None:
    _, pullback = sd.vjp(module.small, np.ones(8192, np.float16), np.ones((), np.float16))
    assert_array_equal(pullback(1)[1], np.float16(8192), strict=True)


def test_numbers_have_gradients() -> None:
    value, pullback = sd.vjp(module.product, 3.0, 2.0)
    assert (value, pullback(1.0)) == (18, (12, 9))
    assert sd.jvp(module.product, (3.0, 2.0), (1.0, None)) == (18, 12)


def test_a_shared_matrix() -> None:
    m, v, seed = draw(2, 2), draw(500, 2), draw(500, 2)
    dm, dv = sd.vjp(module.turn, m, v)[1](seed)
    assert_allclose(dm, seed.T @ v, atol=1e-3)
    assert_allclose(dv, seed @ m, atol=1e-5)


def test_structs_and_out_parameters(device: str) -> None:
    spring = {"stiffness": 2.0, "stretch": np.array([[1, 3]], np.float32), "damping": 5.0, "id": 0}
    _, pullback = sd.vjp(module.tension, spring, 2, _device=device)
    gradient, by_n = pullback((np.array([[1, 0]], np.float32), 1))
    assert by_n is gradient["damping"] is gradient["id"] is None
    assert gradient["stiffness"] == 20
    assert_array_equal(gradient["stretch"], [[24, 12]])
    _, tangent = sd.jvp(module.tension, (spring, 2), ({"stiffness": 1}, None), _device=device)
    assert_array_equal(tangent[0], [[10, 30]])
    assert_array_equal(tangent[1], [10])


def test_higher_orders() -> None:
    x, y, one = np.array([0.3, 0.7]), np.array(2.0), np.ones(2)
    call, inputs = module.wave._native.bind((x, y), {})
    along_x = [one, None]
    assert_allclose(call.forward(inputs, [along_x] * 3)[0], -8 * np.cos(2 * x))
    dx, dy = call.reverse(inputs, [along_x], [one], [True, True])
    assert_allclose(dx, -4 * np.sin(2 * x))
    assert_allclose(dy, (np.cos(2 * x) - 2 * x * np.sin(2 * x)).sum())


def test_a_write_happens_once() -> None:
    calls = np.zeros(1, np.int32)
    _, pullback = sd.vjp(module.counted, 1.0, calls)
    assert pullback(1) == pullback(1) == (2, None)
    assert calls == [1]


def test_a_custom_derivative_writes_the_callers_buffer() -> None:
    lookup = sd.loads("""
        import differentiable_buffer;
        [Differentiable] float f(DifferentiableBuffer b, float x) { return b.load(1) * x; }""").f
    buffers = {"values": np.array([1, 2], np.float32), "gradients": np.zeros(2, np.float32)}
    assert sd.vjp(lookup, buffers, 3.0)[1](1)[1] == 2
    assert_array_equal(buffers["gradients"], [0, 3])


def test_an_overrun_names_its_loop() -> None:
    line = SOURCE[: SOURCE.index("[MaxIters")].count("\n") + 1
    _, pullback = sd.vjp(module.overrun, 1.0, 9, np.ones(1, np.int32))
    with pytest.raises(RuntimeError, match=f"<string>:{line}:.*MaxIters"):
        pullback(1)


def test_errors() -> None:
    with pytest.raises(TypeError, match=r"'plain' is not \[Differentiable\]"):
        sd.vjp(module.plain, 1.0)
    _, pullback = sd.vjp(module.product, draw(3), 1.0)
    with pytest.raises(ValueError, match=r"'seed'.*\(3,\).*\(4,\)"):
        pullback(draw(4))
    with pytest.raises(TypeError, match="float32.*float64"):
        pullback(np.ones(3))
    with pytest.raises(TypeError, match="'tangents' takes a tuple of 2"):
        sd.jvp(module.product, (1.0, 2.0), (1.0,))


def test_the_check_accepts_what_is_right() -> None:
    sd.check_gradient(module.product, 100 * draw(2000), draw(3, 1))
    sd.check_gradient(module.wave, 30.0, np.linspace(-9, 9, 50))
    sd.check_gradient(module.kinked, np.array([-1, 0, 1, 2, *draw(2000)], np.float32))
    sd.check_gradient(module.onlyBackward, draw(50), 2)
    sd.check_gradient(module.onlyForward, 2.0)
    sd.check_gradient(module.tension, {"stiffness": 2, "stretch": (1, 3), "damping": 5, "id": 0}, 2)


def test_the_check_names_what_is_wrong() -> None:
    with pytest.raises(AssertionError, match="forward derivative with respect to 'y'"):
        sd.check_gradient(module.badForward, draw(50), draw(50))
    for function in (module.badBackward, module.onlyBackward):
        with pytest.raises(AssertionError, match="reverse derivative with respect to 'x'"):
            sd.check_gradient(function, draw(50), 2.1)
