"""Buffers, the module's parameters and entry points."""

from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import shaderdialect as sd

SOURCE = """
struct Particle { float3 position; int age; }
struct Camera { float2x2 turn; StructuredBuffer<float> offsets; }
uniform float gain;
cbuffer Settings { int2 shift; }
ParameterBlock<Camera> camera;
RWStructuredBuffer<float> image;
[vk::constant_id(0)] const int extra = 4;

float lookup(StructuredBuffer<float> table, int index) { return table[index]; }
void put(RWStructuredBuffer<float> table, int index) { table[index] = 1; }
float3 row(StructuredBuffer<float3> rows, int index) { return rows[index]; }
int age(StructuredBuffer<Particle> all, int index) { return all[index].age; }
uint word(ByteAddressBuffer bytes) { return bytes.Load(4); }
float amplify(float x) { return gain * x; }
float view(int index) { return camera.turn[0][1] + camera.offsets[index] + shift.y; }
int addExtra(int x) { return x + extra; }

struct Thread { uint2 id : SV_DispatchThreadID; }

[numthreads(4, 2, 1)]
void paint(Thread thread, uint index : SV_GroupIndex, uniform uint width) {
  uint2 id = thread.id;
  image[id.y * width + id.x] = gain * id.y + id.x;
}
"""
module = sd.loads(SOURCE)
table = np.arange(6, dtype=np.float32)


def test_buffers(device: str) -> None:
    assert_array_equal(module.lookup(table, [5, 2], _device=device), [5, 2])
    assert_array_equal(module.row(table.reshape(2, 3), 1, _device=device), [3, 4, 5])
    particles = np.array([(0, 7), (0, 9)], [("position", "3f4"), ("age", "i4")])
    assert module.age(particles, 1, _device=device) == 9
    assert module.word(np.array([1, 2], np.uint32), _device=device) == 2


def test_an_index_out_of_bounds_touches_nothing_else(device: str) -> None:
    whole = np.zeros(12, np.float32)
    module.put(whole[4:8], [-1, 1, 4, 10**9], _device=device)
    assert whole[5] == 1 and not whole[:4].any() and not whole[8:].any()
    assert module.lookup(table[:0], 3, _device=device) == 0


def test_check_gives_the_line_and_the_index() -> None:
    checked = sd.loads(SOURCE, check=True)
    with pytest.raises(IndexError, match=r"<string>:10:.*\b17\b"):
        checked.lookup(table, [0, 17])
    assert checked.lookup(table, 5) == 5


def test_bind_gives_a_new_module(device: str) -> None:
    loud = module.bind(gain=3)
    assert loud.bind(gain=np.float32(5)).amplify(2, _device=device) == 10
    assert loud.amplify(2, _device=device) == 6
    with pytest.raises(TypeError, match="'gain' has no value"):
        module.amplify(2, _device=device)


def test_constant_buffers_and_parameter_blocks(device: str) -> None:
    camera = {"turn": np.array([[1, 20], [3, 4]], np.float32), "offsets": table}
    for y in (100, 200):
        assert module.bind(camera=camera, shift=(0, y)).view(2, _device=device) == y + 22


def test_a_specialization_constant_has_its_default(device: str) -> None:
    assert module.addExtra(1, _device=device) == 5
    if device == "vulkan":
        with pytest.raises(ValueError, match="'extra' cannot be set"):
            module.bind(extra=7).addExtra(1, _device=device)
    else:
        assert module.bind(extra=7).addExtra(1, _device=device) == 8


def test_dispatch(device: str) -> None:
    image = np.zeros((4, 8), np.float32)
    module.bind(gain=1).paint.dispatch((2, 2), image=image, width=8, gain=10, _device=device)
    assert_array_equal(image, 10 * np.arange(4)[:, None] + np.arange(8))
    module.paint.dispatch(0, image=image, width=8, gain=0, _device=device)
    assert image[1, 0] == 10


@pytest.mark.parametrize(
    ("groups", "changes", "error", "message"),
    [
        (1, {"image": None}, TypeError, "'image' has no value"),
        (1, {"width": None}, TypeError, "argument for 'width'"),
        (1, {"height": 1}, TypeError, "parameter 'height'"),
        (1, {"image": np.zeros(8)}, TypeError, "'image'.*float32.*float64"),
        (1, {"image": np.zeros(16, np.float32)[::2]}, ValueError, "'image'.*contiguous"),
        (1, {"image": np.frombuffer(bytes(32), np.float32)}, ValueError, "read-only"),
        (1, {"gain": np.zeros(2, np.float32)}, ValueError, r"'gain'.*\(\).*\(2,\)"),
        ((1, 1, 1, 1), {}, ValueError, "1 to 3"),
        (-1, {}, ValueError, "'groups'"),
    ],
)
def test_errors(groups: Any, changes: Any, error: type[Exception], message: str) -> None:
    parameters = {"image": np.zeros(8, np.float32), "width": 4, "gain": 1} | changes
    with pytest.raises(error, match=message):
        module.paint.dispatch(groups, **{k: v for k, v in parameters.items() if v is not None})


def test_other_errors() -> None:
    with pytest.raises(TypeError, match="no parameter 'gian'"):
        module.bind(gian=1)
    with pytest.raises(ValueError, match=r"'rows'.*\(3,\).*\(3, 2\)"):
        module.row(table.reshape(3, 2), 0)
    with pytest.raises(ValueError, match="'all'.*16 bytes"):
        module.age(np.zeros(2, [("position", "3f4")]), 0)
    with pytest.raises(TypeError, match="dispatch"):
        module.paint(1)
