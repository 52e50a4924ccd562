"""The rarer operations on arrays, in whichever library an array is of."""

import sys
from typing import Any

import numpy as np


def is_tensor(array: object) -> bool:
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(array, torch.Tensor)


def _library(array: Any) -> Any:
    if hasattr(array, "__array_namespace__"):
        return array.__array_namespace__()
    return sys.modules.get(type(array).__module__.partition(".")[0])


def copy(array: Any, dtype: str | None) -> Any:
    """A contiguous copy that a kernel may write to."""
    if is_tensor(array):
        torch = sys.modules["torch"]
        kind = getattr(torch, dtype) if dtype else array.dtype
        return array.detach().to(kind, copy=True, memory_format=torch.contiguous_format)
    if isinstance(array, np.ndarray):
        return np.array(array, dtype, order="C")
    if array.__dlpack_device__()[0] == 1:
        return np.array(np.from_dlpack(array), dtype, order="C")
    result = zeros_beside(array, array.shape, dtype or str(array.dtype))
    result[...] = array
    return result


def zeros_beside(model: Any, shape: tuple[int, ...], dtype: str) -> Any:
    """Zeros of the library of `model`, which is neither NumPy nor PyTorch, on its GPU."""
    library = _library(model)
    if hasattr(model.device, "__enter__"):  # CuPy takes no `device`.
        with model.device:
            return library.zeros(shape, dtype=dtype)
    return library.zeros(shape, dtype=getattr(library, dtype), device=model.device)


def move_beside(model: Any, array: Any) -> Any:
    """The NumPy `array` in the library of `model`, if that takes DLPack, and on its device."""
    convert = getattr(_library(model), "from_dlpack", None)
    moved = convert(array) if convert else array
    return moved.to(model.device) if is_tensor(model) else moved


def to_numpy(array: Any) -> Any:
    if is_tensor(array):
        return array.detach().cpu().numpy()
    return array if isinstance(array, np.ndarray) else np.from_dlpack(array)
