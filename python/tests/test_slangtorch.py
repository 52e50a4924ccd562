"""Programs that were written for slangtorch."""

from pathlib import Path
from typing import Any

import pytest

import shaderdialect as sd

torch = pytest.importorskip("torch")
slangtorch = pytest.importorskip("shaderdialect.slangtorch")

SOURCE = """
uint3 getThread() { return cudaBlockIdx() * cudaBlockDim() + cudaThreadIdx(); }

[AutoPyBindCUDA] [CUDAKernel] [Differentiable]
void power(DiffTensorView base, DiffTensorView<float> result, float gain) {
  uint2 at = getThread().xy;
  result[at] = gain * base[at.x, 0];
  for (int i = 1; i < EXPONENT; ++i)
    result[at] *= base.load(uint2(at.x, 0));
}

[AutoPyBindCUDA] [CUDAKernel] [Differentiable]
void leak(DiffTensorView input, TensorView<float> copy, DiffTensorView output) {
  copy[0] = input.loadOnce(0);
  output.storeOnce(0, copy[0] + input[1]);
}

[PyExport("Mesh")]
struct Geometry { TensorView<float2> corners[2]; float2x2 transform; };

[AutoPyBindCUDA] [CudaKernel]
void gather(Geometry mesh, float2 shifts[2], TensorView<float2> result) {
  uint i = getThread().x;
  result[i] = mul(mesh.transform, mesh.corners[i][0]) + shifts[i];
}

groupshared int total;

[AutoPyBindCUDA] [CUDAKernel]
void members(TensorView<int> t, TensorView<half> halves) {
  if (cudaThreadIdx().x == 0)
    total = t.dims() + t.size(1) + t.stride(1);
  GroupMemoryBarrierWithGroupSync();
  int old;
  t.InterlockedAdd(uint2(0, 0), total, old);
  t.InterlockedMax(int2(0, 1), cudaThreadIdx().x, old);
  t.InterlockedCompareExchange(uint2(1, 0), 0, 7);
  *t.data_ptr_at(uint2(1, 1)) = 9;
  InterlockedAdd(t[2, 0], 1);
  halves.fillValue(2);
}

[AutoPyBindCUDA] [CUDAKernel]
void tall(TensorView<float> t) {
  matrix<float, 6, 2> rows;
  for (int i = 0; i < 6; ++i)
    rows[i] = float2(i, 2 * i);
  t[0] = rows[int(t[0])].y;
}
"""
ONE = (1, 1, 1)


@pytest.fixture(scope="module")
def module(tmp_path_factory: pytest.TempPathFactory) -> Any:
    path = tmp_path_factory.mktemp("slangtorch") / "kernels.slang"
    path.write_text(SOURCE)
    return slangtorch.loadModule(path, defines={"EXPONENT": 3}, cudaFastMath=False)


def test_kernel_and_derivatives(module: Any) -> None:
    x, y = torch.tensor([[1.0], [2], [3]]), torch.zeros(2, 3).T
    # Both launches have threads outside the tensors.
    for block, grid in (((2, 1, 1), (2, 3, 1)), ((32, 32, 1), ONE)):
        module.power(base=x, result=y.zero_(), gain=2).launchRaw(blockSize=block, gridSize=grid)
        assert y.tolist() == [[2, 2], [16, 16], [54, 54]]

    dx, dy = torch.ones(3, 1), torch.zeros(3, 2)
    module.power.fwd(base=(x, dx), result=(y, dy), gain=2).launchRaw((4, 2, 1), ONE)
    assert dy.tolist() == [[6, 6], [24, 24], [54, 54]]

    result = module.DiffTensorView(value=y, grad=torch.ones(3, 2))
    module.power.bwd(base=(x, dx.zero_()), result=result, gain=2).launchRaw((4, 2, 1), ONE)
    assert dx.tolist() == [[12], [48], [108]]
    assert not result.grad.any()


def test_lost_derivative_warns(module: Any) -> None:
    x, dx, one = torch.ones(2), torch.zeros(2), torch.ones(1)
    launch = module.leak.bwd(input=(x, dx), copy=torch.zeros(1), output=(torch.zeros(1), one))
    with pytest.warns(sd.CompileWarning, match="kernels.slang:1[45]"):
        launch.launchRaw(ONE, ONE)
    assert dx.tolist() == [0, 1]


def test_structs_vectors_and_arrays(module: Any) -> None:
    fields = {"corners": [torch.ones(1, 2), torch.eye(2)], "transform": ((1, 2), (3, 4))}
    for mesh in (fields, tuple(fields.values()), module.Mesh(**fields)):
        result = torch.zeros(2, 2)
        module.gather(mesh=mesh, shifts=[(0, 0), (10, 20)], result=result).launchRaw((2, 1, 1), ONE)
        assert result.tolist() == [[3, 7], [11, 23]]
    with pytest.raises(TypeError, match="'mesh' takes"):
        module.gather(mesh=(1,), shifts=[], result=result)


def test_members_of_a_view(module: Any) -> None:
    t, halves = torch.zeros(3, 2, dtype=torch.int32), torch.zeros(2, 3, dtype=torch.half)
    module.members(t=t, halves=halves[:, 1:]).launchRaw((40, 1, 1), ONE)
    assert t.tolist() == [[40 * (2 + 2 + 4), 39], [7, 9], [40, 0]]
    assert halves.tolist() == [[0, 2, 2]] * 2
    assert t._version == 0


def test_matrix_of_many_rows(module: Any) -> None:
    t = torch.tensor([5.0])
    module.tall(t=t).launchRaw(ONE, ONE)
    assert t.item() == 10


def test_wrong_uses(module: Any) -> None:
    with pytest.raises(RuntimeError, match="broadcast"):
        module.tall(t=torch.zeros(1).expand(2)).launchRaw(ONE, ONE)
    with pytest.raises(TypeError, match="float32"):
        module.tall(t=torch.zeros(1).double()).launchRaw(ONE, ONE)
    with pytest.raises(ValueError, match=r"keyword arguments \['t'\]"):
        module.tall(u=1)
    with pytest.raises(ValueError, match=r"not \[Differentiable\]"):
        module.tall.bwd(t=1)
    with pytest.raises(ValueError, match="'gridSize'"):
        module.tall(t=1).launchRaw(ONE, 1)
    with pytest.raises(AttributeError, match="AutoPyBindCUDA"):
        module.getThread()
    with pytest.warns(UserWarning, match="'tall' never ran"):
        module.tall(t=1)


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("[TorchEntryPoint] public __extern_cpp void f() {}", "launch that from Python"),
        ("void f(TorchTensor<float> t) {}", "pass a 'TensorView'"),
    ],
)
def test_host_code_is_refused(source: str, advice: str, tmp_path: Path) -> None:
    (tmp_path / "host.slang").write_text(source)
    with pytest.raises(RuntimeError, match=advice):
        slangtorch.loadModule(tmp_path / "host.slang")
