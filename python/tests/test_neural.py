"""`import neural` against PyTorch's layers and optimizer."""

from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_allclose

import shaderdialect as sd

torch = pytest.importorskip("torch")
nn = torch.nn.functional

SOURCE = """import neural;
[Differentiable]
T[3] layer<T : __BuiltinFloatingPointType>(Tensor<T, 2> w, Tensor<T, 1> b, T x[4]) {
  return softmax(gelu(dense<3>(w, b, x)));
}
[Differentiable] float[3] activate(float x) { return {elu(x), softplus(x), silu(x)}; }
[Differentiable] float color(Tensor<float, 1> parameters, float2 uv) {
  HashGrid<2, 2> grid = {16, 2, 3};
  let features = grid.encode<float>(parameters, 0, uv);
  return tanh(dense<1>(parameters, grid.getSize(), features))[0];
}
void step(inout float value, float gradient, inout float2 moments, int count) {
  Adam adam = {0.05};
  adam.weightDecay = 0.1;
  adam.update(value, gradient, moments, count);
}
"""


@pytest.fixture(scope="module")
def module() -> sd.Module:
    return sd.loads(SOURCE)


@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float32, 1e-5), (torch.float16, 2e-2)])
def test_layer(module: sd.Module, dtype: Any, tolerance: float) -> None:
    torch.manual_seed(0)
    inputs = [torch.randn(shape).to(dtype).requires_grad_() for shape in [(3, 4), (3,), (20, 4)]]
    w, b, x = (tensor.float() for tensor in inputs)
    expected = nn.gelu(nn.linear(x, w, b), approximate="tanh").softmax(-1).to(dtype)
    actual = module.layer(*inputs)
    seed = torch.randn_like(expected)
    torch.testing.assert_close(
        (actual, torch.autograd.grad(actual, inputs, seed)),
        (expected, torch.autograd.grad(expected, inputs, seed)),
        rtol=tolerance,
        atol=tolerance,
    )


def test_activations(module: sd.Module) -> None:
    x = torch.tensor([-200.0, -1.0, 0.0, 0.5, 200.0], requires_grad=True)
    actual, expected = module.activate(x), torch.stack([nn.elu(x), nn.softplus(x), nn.silu(x)], -1)
    torch.testing.assert_close(
        (actual, torch.autograd.grad(actual.sum(), x)),
        (expected, torch.autograd.grad(expected.sum(), x)),
    )


def test_too_few_parameters(module: sd.Module) -> None:
    assert np.isnan(module.color(np.ones(68, np.float32), (0.5, 0.5)))
    with pytest.raises(IndexError):
        sd.loads(SOURCE, check=True).color(np.ones(68, np.float32), (0.5, 0.5))


def test_training(module: sd.Module) -> None:
    random = np.random.default_rng(0)
    uv = random.random((64, 2), np.float32)
    wanted = uv[:, 0] * uv[:, 1]
    parameters = random.uniform(-0.3, 0.3, 69).astype(np.float32)
    moments = np.zeros((69, 2), np.float32)
    twin = torch.tensor(parameters)
    optimizer = torch.optim.AdamW([twin], lr=0.05, weight_decay=0.1)
    for count in range(1, 61):
        image, pullback = sd.vjp(module.color, parameters, uv)
        gradient, _ = pullback(image - wanted)
        parameters, moments = module.step(parameters, gradient, moments, count)
        twin.grad = torch.tensor(gradient)
        optimizer.step()
    assert_allclose(parameters, twin, atol=1e-3)
    assert np.abs(image - wanted).mean() < 0.02


WIDE_SOURCE = """import neural;
[Differentiable] half[8] wide<W : __BuiltinFloatingPointType>(
    Tensor<W, 2> w, Tensor<W, 1> b, Tensor<W, 2> v, Tensor<W, 1> c, half x[12]) {
  return dense<8>(v, c, relu(dense<24>(w, b, x)));
}
"""


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16])
def test_matrix_products(device: str, dtype: Any) -> None:
    """The numbers are small integers, so no order of summing rounds them."""
    if (device, dtype) == ("vulkan", torch.float16):
        pytest.skip("few Vulkan devices add halves atomically")
    torch.manual_seed(0)
    shapes = [(24, 12), (24,), (8, 24), (8,), (150, 12), (150, 8)]
    *inputs, seed = (torch.randint(-1, 2, shape).float() for shape in shapes)
    w, b, v, c, x = (tensor.requires_grad_() for tensor in inputs)
    expected = nn.linear(nn.linear(x, w, b).relu(), v, c)
    arguments = [tensor.to(dtype) for tensor in (w, b, v, c)]
    actual = sd.loads(WIDE_SOURCE).wide(*arguments, x.half(), _device=device).float()
    torch.testing.assert_close(
        (actual, torch.autograd.grad(actual, inputs, seed)),
        (expected, torch.autograd.grad(expected, inputs, seed)),
        rtol=0,
        atol=0,
    )
