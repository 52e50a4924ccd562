"""Calls as nodes of PyTorch's autograd graph."""

import os
from pathlib import Path
from typing import Any

import pytest

import shaderdialect as sd

torch = pytest.importorskip("torch")
needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")

SOURCE = """import tensor;
[Differentiable] T cubic<T : __BuiltinFloatingPointType>(T x, T a) { return a * a * x * x * x; }
float plain(float x) { return x; }

struct Line : IDifferentiable { float weight; float bias; }
[Differentiable] Line mix(Line line, float x, out int sign) {
  sign = x < 0 ? -1 : 1;
  return {line.weight * x, line.bias * line.weight};
}

[Differentiable] double square(Tensor<double, 2> t, double2 p) { return t.sample(p) * t[0, 1]; }
[Differentiable] void update(RWTensor<double, 1> t, int i, double x) { t[i] = t[i] * t[i] * x; }
[Differentiable] void scatter(RWTensor<float, 1> t, RWTensor<int, 1> n, int i, float x) {
  t.add(i, x * x);
  n.add(i, 1);
}

uniform Tensor<float, 1> table;
[Differentiable] float lookUp(int i, float x) { return table[i] * x; }
"""


@pytest.fixture(scope="module")
def module() -> sd.Module:
    return sd.loads(SOURCE)


@pytest.fixture(autouse=True, params=["cpu", pytest.param("cuda", marks=needs_cuda)])
def default_device(request: pytest.FixtureRequest) -> Any:
    torch.manual_seed(0)
    if request.param == "cuda":
        torch.set_default_device("cuda")
    yield
    torch.set_default_device(None)


def draw(*shape: int, dtype: Any = torch.float32) -> Any:
    return (0.1 + 0.8 * torch.rand(shape, dtype=dtype)).requires_grad_()


def cubic(x: Any, a: Any) -> Any:
    return a * a * x**3


def assert_same_gradients(ours: Any, theirs: Any, *inputs: Any) -> None:
    torch.testing.assert_close(ours, theirs)
    seed = torch.rand_like(theirs)
    torch.testing.assert_close(*(torch.autograd.grad(y, inputs, seed) for y in (ours, theirs)))


def check_two_orders(function: Any, *inputs: Any) -> None:
    assert torch.autograd.gradcheck(function, inputs, check_forward_ad=True, nondet_tol=1e-12)
    assert torch.autograd.gradgradcheck(function, inputs, check_fwd_over_rev=True, nondet_tol=1e-12)


def test_broadcast_gradients(module: sd.Module) -> None:
    x, a = draw(5, 3), draw(3)
    assert_same_gradients(module.cubic(x, a), cubic(x, a), x, a)


def test_structs_and_out_parameters(module: sd.Module) -> None:
    layer, x = torch.nn.Linear(1, 1), draw(1, 4)
    line, sign = module.mix(layer, x)
    assert not sign.requires_grad
    assert_same_gradients(line["weight"], layer.weight * x, x, layer.weight)


def test_gradcheck(module: sd.Module) -> None:
    check_two_orders(module.cubic, draw(3, dtype=torch.float64), draw(1, dtype=torch.float64))


def test_third_order(module: sd.Module) -> None:
    x = draw()
    y = module.cubic(x, 2.0)
    for _ in range(3):
        (y,) = torch.autograd.grad(y, x, create_graph=True)
    assert y.item() == pytest.approx(24)


def test_tensor(module: sd.Module) -> None:
    t, p = draw(2, 2, dtype=torch.float64), draw(3, 2, dtype=torch.float64)
    check_two_orders(module.square, t, p)
    y = module.square(t, p).sum()
    with pytest.raises(NotImplementedError, match="'t' is a Tensor"):
        for _ in range(3):
            y = torch.autograd.grad(y, t, create_graph=True)[0].square().sum()


def test_writable_tensor(module: sd.Module) -> None:
    def update(t: Any, x: Any) -> Any:
        t = t.clone()
        module.update(t[1:], sd.grid(2), x)
        return t

    check_two_orders(update, draw(4, dtype=torch.float64), draw(2, dtype=torch.float64))


def test_scatter_happens_once(module: sd.Module) -> None:
    x, indices = draw(6), torch.arange(6, dtype=torch.int32) % 2
    sums, counts = torch.zeros(2), torch.zeros(2, dtype=torch.int32)
    module.scatter(sums, counts, indices, x)
    assert_same_gradients(sums, torch.zeros(2).index_add(0, indices, x * x), x)
    assert counts.tolist() == [3, 3]


def test_changes_in_place_are_errors(module: sd.Module) -> None:
    x = draw(2, dtype=torch.float64) * 1
    y = module.cubic(x, 1.0)
    with torch.no_grad():
        module.update(x, 0, 2.0)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        y.sum().backward()
    with pytest.raises(RuntimeError, match="leaf Variable"):
        module.update(draw(2, dtype=torch.float64), 0, 2.0)


def test_lost_gradient_is_an_error(module: sd.Module) -> None:
    with pytest.raises(TypeError, match=r"not \[Differentiable\]"):
        module.plain(draw(2))
    with pytest.raises(TypeError, match=r"not \[Differentiable\]"):
        torch.func.jvp(module.plain, (torch.ones(2),), (torch.ones(2),))


def test_long_chain(module: sd.Module) -> None:
    x, a = torch.ones(2, dtype=torch.float64), torch.ones(2, dtype=torch.float64).requires_grad_()
    ours = theirs = x
    for _ in range(300):
        ours, theirs = module.cubic(ours, a) ** (1 / 3), cubic(theirs, a) ** (1 / 3)
    assert_same_gradients(ours, theirs, a)


def test_function_transforms(module: sd.Module) -> None:
    x, a = draw(3).detach(), draw(3).detach()
    hessians = (torch.func.hessian(lambda x, f=f: f(x, a).sum())(x) for f in (module.cubic, cubic))
    torch.testing.assert_close(*hessians)


def compile_fully(function: Any, **options: Any) -> Any:
    """Inductor would need a C++ compiler and a minute, and sees only an opaque operator."""
    torch.compiler.reset()
    backend = "inductor" if torch.empty(0).is_cuda else "aot_eager"
    return torch.compile(function, fullgraph=True, backend=backend, **options)


def test_compile(module: sd.Module) -> None:
    def step(layer: Any, x: Any, table: Any, gain: float) -> Any:
        line, sign = module.mix(layer, module.cubic(x, a=gain))
        found = module.bind(table=table)["lookUp"](sd.grid(x.shape[0]), x)
        sums = torch.zeros(2)
        module.scatter(sums, torch.zeros(2, dtype=torch.int32), 1, x)
        return line["weight"] * sign + line["bias"] + found + sums[1]

    compiled, layer, table = compile_fully(step), torch.nn.Linear(1, 1), draw(20)
    # There are more sizes and numbers than Dynamo would compile a graph for.
    for size in range(2, 14):
        x = draw(size)
        results = (function(layer, x, table, size / 8) for function in (compiled, step))
        assert_same_gradients(*results, x, table, *layer.parameters())


def test_compile_with_a_result(module: sd.Module) -> None:
    result = torch.zeros(3)
    compile_fully(lambda x: module.cubic(x, 2, _result=result))(torch.ones(3))
    assert result.tolist() == [4, 4, 4]


def test_cuda_graph_on_a_side_stream(module: sd.Module) -> None:
    x, a = draw(1000), draw(1)
    if not x.is_cuda:
        pytest.skip("the tensors are on the CPU")
    stream, graph = torch.cuda.Stream(), torch.cuda.CUDAGraph()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        torch.autograd.grad(module.cubic(x, a).sum(), a)
    with torch.cuda.graph(graph, stream=stream):
        gradient = torch.autograd.grad(module.cubic(x, a).sum(), a)
    x.detach().mul_(2)
    graph.replay()
    torch.testing.assert_close(gradient, torch.autograd.grad(cubic(x, a).sum(), a))


def train_one_rank(rank: int, folder: Path) -> None:
    os.environ["GLOO_SOCKET_IFNAME"] = "lo"
    store = f"file://{folder}/store"
    torch.distributed.init_process_group("gloo", store, rank=rank, world_size=2)
    shader = sd.loads(SOURCE)

    class Model(torch.nn.Module):  # type: ignore[misc, name-defined]
        def __init__(self) -> None:
            super().__init__()
            self.a = torch.nn.Parameter(torch.ones(1))

        def forward(self, x: Any) -> Any:
            return shader.cubic(x, self.a)

    model = torch.nn.parallel.DistributedDataParallel(Model())
    model(torch.full((1,), rank + 1.0)).sum().backward()
    (folder / str(rank)).write_text(str(model.module.a.grad.item()))
    torch.distributed.destroy_process_group()


def test_distributed_data_parallel(tmp_path: Path) -> None:
    if torch.empty(0).is_cuda:
        pytest.skip("the processes use the CPU")
    torch.multiprocessing.spawn(train_one_rank, (tmp_path,), nprocs=2)
    # The mean of 2 * 1^3 and 2 * 2^3.
    assert [(tmp_path / rank).read_text() for rank in "01"] == ["9.0", "9.0"]
