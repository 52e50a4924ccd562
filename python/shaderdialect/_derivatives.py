"""Derivatives of one call, for arrays that have no autograd of their own."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from . import _arrays, _core
from ._module import Function


def bind(
    function: Function, arguments: Sequence[Any], keywords: dict[str, Any]
) -> tuple[_core.Call, list[Any]]:
    """Binds a call in which Python's numbers are inputs too, so that they have derivatives."""
    if not isinstance(function, Function):
        raise TypeError(f"'function' takes a function of a module, not {type(function).__name__}")
    if "_result" in keywords:
        raise TypeError("a derivative takes no '_result'")
    call, inputs = function._native.bind(tuple(arguments), keywords, lift_numbers=True)
    if not call.is_differentiable:
        raise TypeError(f"'{function.__name__}' is not [Differentiable]")
    return call, [_place(each, inputs) for each in inputs]


def _place(array: Any, inputs: list[Any]) -> Any:
    """Moves an array that was made of numbers to where the tensors are."""
    tensor = next(filter(_arrays.is_tensor, inputs), None)
    if tensor is None or not isinstance(array, np.ndarray):
        return array
    return _arrays.move_beside(tensor, array if array.flags.writeable else array.copy())


def _convert(value: Any, shape: tuple[int, ...], dtype: str, name: str, inputs: list[Any]) -> Any:
    """Makes numbers an array, and broadcasts it. The call checks any other array."""
    if isinstance(value, np.ndarray):
        array = value.astype(dtype) if value.dtype != dtype and _widens(value, dtype) else value
    elif hasattr(value, "__dlpack__") and not isinstance(value, np.generic):
        return value
    else:
        array = np.asarray(value, dtype)
    try:
        return _place(np.broadcast_to(array, shape), inputs)
    except ValueError:
        raise ValueError(f"'{name}' must have the shape {shape}, not {array.shape}") from None


def _widens(array: Any, dtype: str) -> bool:
    return bool(array.dtype.kind == "f" and np.can_cast(array.dtype, dtype))


def _flatten(tree: Any, values: Any, name: str, found: dict[int, tuple[str, Any]]) -> None:
    """Finds the value for each number in `tree`. None, and a missing field, stand for zeros."""
    if tree is None or values is None:
        return
    if isinstance(tree, int):
        found[tree] = (name, values)
    elif isinstance(tree, dict):
        if isinstance(values, Mapping):
            for field in values.keys() - tree.keys() - {"_type"}:
                raise TypeError(f"'{name}' has no field '{field}'")
        elif not any(hasattr(values, field) for field in tree):
            raise TypeError(f"'{name}' takes a dict, not {type(values).__name__}")
        for field, part in tree.items():
            is_mapping = isinstance(values, Mapping)
            value = values.get(field) if is_mapping else getattr(values, field, None)
            _flatten(part, value, f"{name}.{field}", found)
    elif isinstance(values, tuple | list) and len(values) == len(tree):
        for index, (part, value) in enumerate(zip(tree, values, strict=True)):
            _flatten(part, value, f"{name}[{index}]", found)
    else:
        raise TypeError(f"'{name}' takes a tuple of {len(tree)}")


def dtype_of(array: Any) -> str:
    return str(array.dtype).rpartition(".")[2]


def _unwrap(arrays: list[Any]) -> list[Any]:
    """As from a ufunc, a single number is a NumPy scalar."""
    return [each[()] if isinstance(each, np.ndarray) and not each.ndim else each for each in arrays]


def _run_primal(call: _core.Call, inputs: list[Any]) -> tuple[Any, list[Any]]:
    """Returns the value, and the inputs as they were before it wrote to any."""
    before = list(inputs)
    for index in call.written:
        before[index] = _arrays.copy(inputs[index], None)
    return call.pack(_unwrap(call.primal(inputs))), before


def vjp(
    function: Function, /, *arguments: Any, **keywords: Any
) -> tuple[Any, Callable[..., tuple[Any, ...]]]:
    """Returns the value of a call, and a function from the value's gradient to the arguments'.

    The seed that the pullback takes is shaped like the value. It returns a gradient for each
    positional argument: a dict for a struct, and None where there is none. The pullback reads the
    arguments again, so they must not change in between. For an RWTensor, its second argument is a
    tuple like `arguments`, with the gradient of what the call left there.
    """
    call, inputs = bind(function, arguments, keywords)
    value, inputs = _run_primal(call, inputs)

    def pullback(seed: Any = None, written: Sequence[Any] | None = None) -> tuple[Any, ...]:
        outputs = call.outputs
        tree = call.pack(range(len(outputs)))
        if isinstance(tree, tuple) and len(tree) == 1 and not isinstance(seed, tuple):
            seed = (seed,)
        found: dict[int, tuple[str, Any]] = {}
        _flatten(tree, seed, "seed", found)
        seeds: list[Any] = [None] * len(outputs)
        for index, (name, part) in found.items():
            shape, dtype, is_differentiable = outputs[index]
            if is_differentiable:
                seeds[index] = _convert(part, shape, dtype, name, inputs)
        by_input = _flatten_like_arguments(call, inputs, written, "written")
        seeds += [by_input[index] for index in call.written]
        return call.unflatten(_unwrap(call.reverse(inputs, [], seeds, call.differentiable)))

    return value, pullback


def _flatten_like_arguments(
    call: _core.Call, inputs: list[Any], values: Sequence[Any] | None, name: str
) -> list[Any]:
    found: dict[int, tuple[str, Any]] = {}
    _flatten(call.unflatten(range(len(inputs))), values, name, found)
    flat: list[Any] = [None] * len(inputs)
    for index, (_, part) in found.items():
        if call.differentiable[index]:
            shape, dtype = tuple(inputs[index].shape), dtype_of(inputs[index])
            flat[index] = _convert(part, shape, dtype, call.names[index], inputs)
    return flat


def jvp(
    function: Function, arguments: Sequence[Any], tangents: Sequence[Any], /, **keywords: Any
) -> tuple[Any, Any]:
    """Returns the value of a call, and its derivative along `tangents`.

    There is a tangent for each argument, shaped like it. None stands for zero.
    """
    if not isinstance(arguments, tuple | list):
        raise TypeError(f"'arguments' takes a tuple, not {type(arguments).__name__}")
    call, inputs = bind(function, arguments, keywords)
    direction = _flatten_like_arguments(call, inputs, tangents, "tangents")
    value, inputs = _run_primal(call, inputs)
    return value, call.pack(_unwrap(call.forward(inputs, [direction])))
