"""Calls under `torch.compile` and `torch.func`, whose tensors have no memory to look at.

Such a call is bound to stand-ins for its tensors, which tells the shapes of its results. Each of
its launches is then one operator, which binds the real arguments from a description of the rest.
"""

import functools
import json
import threading
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch

from . import _core, _torch
from ._module import Grid, Origin

# ----------------------------------------------------------------------------------------------
# What Dynamo reads, which must therefore be plain Python
# ----------------------------------------------------------------------------------------------


class TracedModule:
    """What `Module.bind` gives while PyTorch traces."""

    def __init__(self, key: str, values: dict[str, Any]) -> None:
        self._key = key
        self._values = values

    def __getitem__(self, name: str) -> Callable[..., Any]:
        return lambda *arguments, **keywords: call(
            self._key, self._values, name, arguments, keywords
        )

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]

    def bind(self, /, **values: Any) -> "TracedModule":
        return TracedModule(self._key, {**self._values, **values})


def call(
    key: str,
    values: dict[str, Any],
    name: str,
    arguments: Sequence[Any],
    keywords: dict[str, Any],
) -> Any:
    """Calls the function `name` of the module `key`, whose parameters have `values`."""
    given = keywords.get("_result")
    keywords = {word: value for word, value in keywords.items() if word != "_result"}
    tree = _simplify([values, arguments, keywords], _list_fields(key, name))
    outputs = _call_in_graph(key, name, tree)
    result = _arrange(_get_last_layout(), outputs)
    if given is None:
        return result
    if isinstance(result, tuple) and not isinstance(given, tuple):
        return (_copy_into(given, result[0]), *result[1:])
    return _copy_into(given, result)


def _copy_into(given: Any, result: Any) -> Any:
    if isinstance(result, dict):
        fields = given if isinstance(given, dict) else {n: getattr(given, n) for n in result}
        return {name: _copy_into(fields[name], part) for name, part in result.items()}
    if isinstance(result, (tuple, list)):
        return type(result)([_copy_into(*pair) for pair in zip(given, result, strict=True)])
    if given.dtype != result.dtype:
        raise TypeError(f"'_result' takes a tensor of {result.dtype}, not {given.dtype}")
    return given.copy_(result)


def _simplify(value: Any, fields: Sequence[str]) -> Any:
    """Makes each container a tuple that begins with its kind, as a graph takes no others."""
    if isinstance(value, np.ndarray):
        return torch.as_tensor(value)
    if value is None or isinstance(value, (torch.Tensor, int, float, str)):
        return value
    if isinstance(value, torch.device):
        return str(value)
    if isinstance(value, Grid):
        return ("grid", *value.shape)
    if isinstance(value, dict):
        return ("dict", *[("list", name, _simplify(part, fields)) for name, part in value.items()])
    if isinstance(value, (tuple, list, range)) and not hasattr(value, "_fields"):
        return ("list", *[_simplify(part, fields) for part in value])
    parts = {name: getattr(value, name) for name in fields if hasattr(value, name)}
    return ("object", _simplify(parts, fields)) if parts else value


def _freeze(result: Any) -> Any:
    """Makes a result of tuples, which are the only containers that Dynamo keeps as constants."""
    if isinstance(result, dict):
        return ("dict", *map(_freeze, result.items()))
    if isinstance(result, tuple | list):
        return (type(result).__name__, *map(_freeze, result))
    return result


def _arrange(layout: Any, outputs: Sequence[Any]) -> Any:
    """Undoes `_freeze`, and puts an output in the place of each number."""
    if not isinstance(layout, tuple):
        return outputs[layout] if isinstance(layout, int) else layout
    parts = [_arrange(part, outputs) for part in layout[1:]]
    return dict(parts) if layout[0] == "dict" else tuple(parts) if layout[0] == "tuple" else parts


_last = threading.local()


@torch.compiler.assume_constant_result  # type: ignore[untyped-decorator]
def _get_last_layout() -> Any:
    """The latest call's result, with a number for each output. A node gives only tensors."""
    return _last.layout


@torch.compiler.assume_constant_result  # type: ignore[untyped-decorator]
def _list_fields(key: str, name: str) -> tuple[str, ...]:
    """The attributes that the call may look for in its arguments."""
    module = _find_module(key)
    types = [each.type for signature in module.signatures(name) for each in signature.parameters]
    types += map(module.type, module.type_names)
    names, seen = {"_type"}, set()
    while types:
        kind = types.pop()
        if kind.name not in seen:
            seen.add(kind.name)
            names.update(field.name for field in kind.fields)
            types += [field.type for field in kind.fields]
            types += filter(None, [kind.element])
    return tuple(sorted(names))


# ----------------------------------------------------------------------------------------------
# What sees fake tensors
# ----------------------------------------------------------------------------------------------


@functools.cache
def _find_module(key: str) -> _core.Module:
    """The cache keeps the module alive, as a compiled graph may outlive it."""
    return Origin.by_key[key].native


def _get_example(number: Any) -> Any:
    return number.node.hint if isinstance(number, torch.SymInt | torch.SymFloat) else number


def _build(tree: Any, arrays: Sequence[Any], numbers: Sequence[Any]) -> Any:
    """Makes arguments of what `_TracedCall.describe` gave."""
    if not isinstance(tree, list):
        return tree
    kind, parts = tree[0], [_build(part, arrays, numbers) for part in tree[1:]]
    builders: dict[str, Callable[[], Any]] = {
        "array": lambda: arrays[parts[0]],
        "number": lambda: numbers[parts[0]],
        "grid": lambda: Grid(tuple(parts)),
        "list": lambda: parts,
        "dict": lambda: dict(parts),
        "object": lambda: SimpleNamespace(**parts[0]),
    }
    return builders[kind]()


def _bind(site: str, arrays: Sequence[Any], numbers: Sequence[Any]) -> tuple[_core.Call, list[Any]]:
    key, name, tree = json.loads(site)
    values, arguments, keywords = _build(tree, arrays, numbers)
    module = _find_module(key).bind(values) if values else _find_module(key)
    return module.function(name).bind(tuple(arguments), keywords)


class _TracedCall:
    """Stands for a `_core.Call`, and launches through the operator."""

    def __init__(self, key: str, name: str, tree: Any) -> None:
        self.tensors: list[Any] = []
        self.numbers: list[Any] = []
        self.grids: list[Sequence[Any]] = []
        self.site = json.dumps([key, name, self.describe(tree)])
        stand_ins = [
            np.zeros([*map(_get_example, each.shape)], str(each.dtype).removeprefix("torch."))
            for each in self.tensors
        ]
        self.bound, inputs = _bind(self.site, stand_ins, [*map(_get_example, self.numbers)])
        self.places = [[*map(id, stand_ins)].index(id(each)) for each in inputs]
        self.inputs = [self.tensors[place] for place in self.places]

    def __getattr__(self, name: str) -> Any:
        return getattr(self.bound, name)

    def describe(self, tree: Any) -> Any:
        """Takes out all that may differ from one run of the graph to the next."""
        if isinstance(tree, torch.Tensor):
            self.tensors.append(tree)
            return ["array", len(self.tensors) - 1]
        if isinstance(tree, torch.SymInt | torch.SymFloat):
            self.numbers.append(tree)
            return ["number", len(self.numbers) - 1]
        if isinstance(tree, np.generic):
            return tree.item()
        if not isinstance(tree, tuple):
            return tree
        if tree[0] == "grid":
            self.grids.append(tree[1:])
        return [*map(self.describe, tree)]

    def get_output_shapes(self) -> list[Sequence[Any]]:
        """They are made of the arguments' own sizes, which may be symbols."""
        shape: list[Any] = list(self.bound.shape)
        ranks = zip(self.inputs, self.bound.mapped_ranks, strict=True)
        for sizes in [*self.grids, *(each.shape[:rank] for each, rank in ranks)]:
            for axis in range(-len(sizes), 0):
                if _get_example(sizes[axis]) != 1:
                    shape[axis] = sizes[axis]
        return [(*shape, *whole[len(shape) :]) for whole, _, _ in self.bound.outputs]

    def launch(
        self, inputs: Sequence[Any], factors: Sequence[Sequence[Any]], mode: str, kept: list[bool]
    ) -> list[Any]:
        """Gives those results of the mode that are `kept`, and None for the others."""
        results = [(each.shape, each.dtype) for each in inputs]
        if mode != "reverse":
            dtypes = (getattr(torch, dtype) for _, dtype, _ in self.bound.outputs)
            written = [results[index] for index in self.bound.written]
            results = [*zip(self.get_output_shapes(), dtypes, strict=True), *written]
        results = [each for each, is_kept in zip(results, kept, strict=True) if is_kept]
        tensors = list(self.tensors)
        for place, tensor in zip(self.places, inputs, strict=True):
            tensors[place] = tensor
        # A symbolic number stays one only in a tensor. It is on the CPU, so no GPU is waited for.
        numbers = [
            torch.ones((), dtype=torch.float64, device="cpu") * each for each in self.numbers
        ]
        are_integers = [isinstance(each, torch.SymInt) for each in self.numbers]
        layout = [(len(shape), str(dtype).removeprefix("torch.")) for shape, dtype in results]
        step = json.dumps([mode, len(factors), kept, are_integers, layout])
        flat = [each for factor in factors for each in factor]
        sizes = [size for shape, _ in results for size in shape]
        given = iter(_launch(self.site, step, tensors, numbers, flat, sizes))
        return [next(given) if is_kept else None for is_kept in kept]

    def count_results(self) -> range:
        return range(len(self.bound.outputs) + len(self.bound.written))

    def primal(self, inputs: Sequence[Any]) -> list[Any]:
        results = self.launch(inputs, [], "forward", [True for _ in self.count_results()])
        count = len(self.bound.outputs)
        for index, contents in zip(self.bound.written, results[count:], strict=True):
            inputs[index].copy_(contents)
        return results[:count]

    def forward(self, inputs: Sequence[Any], directions: Sequence[Sequence[Any]]) -> list[Any]:
        kept = [index not in self.bound.constant_results for index in self.count_results()]
        return self.launch(inputs, directions, "forward", kept)

    def reverse(
        self,
        inputs: Sequence[Any],
        directions: Sequence[Sequence[Any]],
        seeds: Sequence[Any],
        wanted: Sequence[bool],
    ) -> list[Any]:
        kept = [a and b for a, b in zip(wanted, self.bound.differentiable, strict=True)]
        return self.launch(inputs, [*directions, seeds], "reverse", kept)


@torch.compiler.allow_in_graph  # type: ignore[untyped-decorator]
def _call_in_graph(key: str, name: str, tree: Any) -> Any:
    traced = _TracedCall(key, name, tree)
    for index, tensor in enumerate(traced.inputs):
        if tensor.requires_grad and torch.is_grad_enabled():
            traced.bound.check_tracked(index)
    _last.layout = _freeze(traced.bound.pack(range(len(traced.bound.outputs))))
    return tuple(_torch.record(traced, list(traced.inputs)))


# ----------------------------------------------------------------------------------------------
# The operator
# ----------------------------------------------------------------------------------------------


@torch.library.custom_op("shaderdialect::launch", mutates_args=())
def _launch(
    site: str,
    step: str,
    tensors: Sequence[torch.Tensor],
    numbers: Sequence[torch.Tensor],
    factors: Sequence[torch.Tensor | None],
    sizes: Sequence[int],
) -> list[torch.Tensor]:
    mode, count, kept, are_integers, _ = json.loads(step)
    values = [int(n) if whole else float(n) for n, whole in zip(numbers, are_integers, strict=True)]
    bound, inputs = _bind(site, tensors, values)
    is_reverse = mode == "reverse"
    node = _torch.Step(bound, len(inputs), count - is_reverse, kept if is_reverse else None)
    results = zip(node.run([*inputs, *factors]), kept, strict=True)
    return [torch.as_tensor(each) for each, is_kept in results if is_kept]


@_launch.register_fake
def _make_results(
    site: str,
    step: str,
    tensors: Sequence[torch.Tensor],
    numbers: Sequence[torch.Tensor],
    factors: Sequence[torch.Tensor | None],
    sizes: Sequence[int],
) -> list[torch.Tensor]:
    device = tensors[0].device if tensors else "cpu"
    left = iter(sizes)
    return [
        torch.empty([next(left) for _ in range(rank)], dtype=getattr(torch, dtype), device=device)
        for rank, dtype in json.loads(step)[-1]
    ]
