"""Runs the tests that take `device` on the CPU, on Vulkan, and on CUDA where there is a GPU."""

import functools

import pytest

import shaderdialect as sd


@functools.cache
def is_present(device: str) -> bool:
    try:
        sd.loads("int one() { return 1; }").one(_device=device)
    except RuntimeError:
        return False
    return True


@pytest.fixture(params=["cpu", "vulkan", "cuda"])
def device(request: pytest.FixtureRequest) -> str:
    name: str = request.param
    if name == "cuda" and not is_present(name):
        pytest.skip("there is no CUDA device")
    return name
