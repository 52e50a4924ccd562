"""`Tensor` and `RWTensor` on NumPy's arrays."""

from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import shaderdialect as sd

SOURCE = """import tensor;
[Differentiable] T read<T : IFloatTensorElement>(Tensor<T, 2> t, int2 index) { return t[index]; }
[Differentiable] float3 color(Tensor<float3, 1> t, int i) { return t[i]; }
[Differentiable] float2x3 transform(Tensor<float2x3, 1> t, uint i) { return t[i]; }
int count(Tensor<int, 5> t, Tensor<bool, 1> flags, int i) {
  return flags[i] ? t[0, 1, 0, i, 1] : t.shape[3];
}
[Differentiable] float line(Tensor<float, 1> t, float x) { return t.sample(x); }
[Differentiable] double2 volume(Tensor<double2, 3> t, double3 p) { return t.sample(p); }
[Differentiable] void scatter(RWTensor<float, 1> t, int i, float x) { t.add(i, x * x); }
[Differentiable] float bump(RWTensor<float, 1> t) { t.add(0, 1); t[1] *= t[0]; return t[1]; }
[Differentiable] void scale(RWTensor<float2, 1> t, int i, float x) { t[i] *= x; }

struct Model { Tensor<float, 1> factors; no_diff float start; }
[Differentiable] float product(Model model, float x) {
  float result = model.start;
  for (int i = 0; i < model.factors.shape[0]; ++i)
    result = sin(result * model.factors[i] + x);
  return result;
}

[Differentiable] float fixed(no_diff Tensor<float, 1> t, float x) { return t[0] * x; }
[Differentiable] float partly(Tensor<float, 1> t) { return fixed(t, t[1]); }

[Differentiable] float field(Tensor<float, 2> t, float2 p) { return sin(t.sample(p)); }
[Differentiable] float eikonal(Tensor<float, 2> t, float2 p) {
  var pair = diffPair(p);
  bwd_diff(field)(t, pair, 1);
  return length(pair.d) + fwd_diff(field)(t, diffPair(p, float2(1, 2))).d;
}

[numthreads(4, 1, 1)]
void fill(uint i : SV_DispatchThreadID, uniform RWTensor<uint, 1> t) { t[i] = i + 1; }
"""


@pytest.fixture(scope="module")
def module() -> sd.Module:
    return sd.loads(SOURCE)


def draw(*shape: int, dtype: Any = np.float32) -> Any:
    return np.random.default_rng(0).uniform(0.5, 1.5, shape).astype(dtype)


def test_any_strides(module: sd.Module, device: str) -> None:
    array = draw(4, 6)
    for view in (array, array.T, array[::-1, 1::2], np.broadcast_to(array[0], (3, 6))):
        assert_array_equal(module.read(view, sd.grid(view.shape), _device=device), view)


def test_elements(module: sd.Module) -> None:
    colors = draw(4, 5).T[:, 2::-1]
    assert_array_equal(module.color(colors, sd.grid(5)), colors)
    matrices = draw(3, 4, 2).transpose(1, 2, 0)
    assert_array_equal(module.transform(matrices, sd.grid(4)), matrices)
    integers = np.arange(12, dtype=np.int32).reshape(1, 2, 1, 3, 2)
    assert_array_equal(
        module.count(integers, np.array([True, False, True]), sd.grid(3)), [7, 3, 11]
    )


def test_sample_interpolates_between_indices(module: sd.Module) -> None:
    values, positions = draw(4), np.linspace(-2, 5, 15, dtype=np.float32)
    assert_allclose(module.line(values, positions), np.interp(positions, range(4), values), 1e-6)
    volume = draw(2, 3, 4, 2, dtype=np.float64)
    assert_allclose(module.volume(volume, (0.5, 2, 0.5)), volume[:, 2, :2].mean((0, 1)))
    sd.check_gradient(module.volume, volume, draw(5, 3, dtype=np.float64) * 0.6)


def test_writes(module: sd.Module, device: str) -> None:
    sums = np.ones(4, np.float32)
    module.scatter(sums[::-2], np.arange(100, dtype=np.int32) % 2, 2.0, _device=device)
    assert_array_equal(sums, [1, 201, 1, 201])
    sd.check_gradient(
        module.scatter, draw(2), np.array([0, 1, 1], np.int32), draw(3), _device=device
    )
    sd.check_gradient(module.bump, draw(2))
    sd.check_gradient(module.scale, draw(2, 4).T, sd.grid(3), draw(3))


def test_loop_without_a_bound(module: sd.Module) -> None:
    sd.check_gradient(module.product, {"factors": draw(300)[::-1], "start": 0.5}, draw(3))


def test_no_diff(module: sd.Module) -> None:
    values = np.array([2, 3], np.float32)
    assert sd.vjp(module.fixed, values, 1.0)[1](1.0) == (None, 2)
    assert_array_equal(sd.vjp(module.partly, values)[1](1.0)[0], [0, 2])


def test_derivative_within_the_shader(module: sd.Module) -> None:
    sd.check_gradient(module.eikonal, draw(3, 3), draw(4, 2) * 0.6)


def test_globals(device: str) -> None:
    module = sd.loads("""import tensor;
        uniform Tensor<int, 1> t[2];
        int f(int i) { return t[0][i] * t[1][0]; }""")
    bound = module.bind(t=[np.array([2, 3], np.int32), np.array([5], np.int32)])
    assert_array_equal(bound.f(sd.grid(2), _device=device), [10, 15])


def test_index_outside_touches_nothing(module: sd.Module) -> None:
    whole = np.ones((3, 3), np.float32)
    assert_array_equal(module.read(whole[:2, :2], [(0, 2), (-1, 0), (2, 0), (1, 1)]), [0, 0, 0, 1])
    numbers = np.zeros(4, np.uint32)
    module.fill.dispatch(1, t=numbers[:2])
    assert_array_equal(numbers, [1, 2, 0, 0])
    assert module.line(np.zeros(0, np.float32), 0.5) == 0


def test_check_names_the_line() -> None:
    checked = sd.loads(SOURCE, check=True)
    assert_array_equal(checked.color(draw(2, 3), 1), draw(2, 3)[1])
    with pytest.raises(IndexError, match=r"(?s)(?=.*<string>:3:)(?=.*-7)"):
        checked.color(draw(2, 3), -7)


def test_wrong_arrays(module: sd.Module) -> None:
    with pytest.raises(TypeError, match=r"'t' is a Tensor<float3, 1> and takes float32.*float64"):
        module.color(np.zeros((2, 3)), 0)
    with pytest.raises(ValueError, match=r"2 axes.*\(3,\)"):
        module.color(draw(3), 0)
    with pytest.raises(ValueError, match=r"last axes are \(3,\).*\(2, 4\)"):
        module.color(draw(2, 4), 0)
    with pytest.raises(ValueError, match="at most 2147483647"):
        module.line(np.broadcast_to(np.float32(0), 2**31), 0)
