"""Runs programs that were written for slangtorch, on CUDA or on the CPU.

A launch is a dispatch of a generated entry point, which calls the kernel or its derivative.
There is one for each block size, and for each layout of the tensors' last axes.
"""

import functools
import os
import sys
import warnings
from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import torch

from . import _core
from ._errors import CompileError, CompileWarning
from ._module import Path, load

__all__ = [
    "DiffTensorView",
    "clearPersistentShaderCache",
    "clearSessionShaderCache",
    "clearShaderCaches",
    "loadModule",
]

_Converter = Callable[[Any], Any]
_Size = tuple[int, int, int]
_Block = tuple[int, ...]
_Constants = tuple[str, ...]

# The kernel's own numbers have no derivatives, so each mode takes the same arguments.
_ENTRY_POINT = """
{attribute} void __kernel({detached}) {{ {name}({arguments}); }}
[shader("compute")] [numthreads{block}]
void __launch({uniforms}) {{ {constants} {mode}(__kernel)({arguments}); }}
"""
_ATTRIBUTES = {"": "", "fwd_diff": "[ForwardDifferentiable]", "bwd_diff": "[Differentiable]"}
_LOST_DERIVATIVE = "41022"
# An axis up to this size is taken to be one of channels, which every launch will have.
_MOST_CHANNELS = 16


class DiffTensorView(NamedTuple):
    """A tensor, and another for its tangents or gradients."""

    value: Any
    grad: Any = None


@functools.cache
def _make_empty(dtype: torch.dtype, device: torch.device) -> torch.Tensor:
    return torch.empty(0, dtype=dtype, device=device)


def _convert_view(path: str, argument: Any) -> dict[str, Any]:
    parts = argument if isinstance(argument, tuple) else (argument,)
    if len(parts) not in (1, 2) or not isinstance(parts[0], torch.Tensor):
        raise ValueError(f"'{path}' is a DiffTensorView, and takes a tensor or a pair of them")
    value, grad = DiffTensorView(*parts)
    if grad is None:
        grad = _make_empty(value.dtype, value.device)
    return {"primal": value, "diff": {"diff": grad}}


@functools.lru_cache(maxsize=1024)
def _assign_constants(view: str, shape: tuple[int, ...], strides: tuple[int, ...]) -> str:
    """Repeats a view's packed last axes in source, so the compiler sees which elements adjoin."""
    constants, packed = ["offset = 0"], 1
    for axis in reversed(range(min(len(shape), 5))):
        if strides[axis] != packed:
            break
        constants.append(f"strides[{axis}] = {packed}")
        if axis == 0 or shape[axis] > _MOST_CHANNELS:
            break
        constants.append(f"sizes[{axis}] = {shape[axis]}")
        packed *= shape[axis]
    return "".join(f"{view}.{each}; " for each in constants)


class Launch:
    """A kernel with its arguments, which runs only when it is launched."""

    def __init__(self, kernel: "Kernel", arguments: dict[str, Any]) -> None:
        self._kernel = kernel
        self._arguments = arguments
        self._is_launched = False

    def launchRaw(self, blockSize: _Size, gridSize: _Size) -> None:
        """Runs `gridSize` blocks of `blockSize` threads."""
        self._is_launched = True
        for name, size in (("blockSize", blockSize), ("gridSize", gridSize)):
            if not isinstance(size, tuple | list) or len(size) != 3:
                raise ValueError(f"'{name}' takes a tuple of 3 integers, not {size!r}")
        self._kernel._dispatch(tuple(blockSize), gridSize, self._arguments)

    def __del__(self) -> None:
        if not self._is_launched:
            warnings.warn(f"'{self._kernel._name}' never ran; call launchRaw()", stacklevel=2)


class Kernel:
    """An [AutoPyBindCUDA] function, or one of its derivatives."""

    def __init__(self, module: "Module", signature: _core.Signature, mode: str = "") -> None:
        self._module = module
        self._signature = signature
        self._name = signature.name
        self._mode = mode
        self._converters = {
            each.name: module._make_converter(each.type, each.name) for each in signature.parameters
        }
        self._views = [
            (each.name, each.type.base_name == "DiffTensorView")
            for each in signature.parameters
            if each.type.base_name in ("TensorView", "DiffTensorView")
        ]
        self._entry_points: dict[tuple[_Block, _Constants], _core.EntryPoint] = {}

    def __call__(self, /, *positional: Any, **arguments: Any) -> Launch:
        if positional or arguments.keys() != self._converters.keys():
            raise ValueError(
                f"'{self._name}' takes the keyword arguments {list(self._converters)}, not "
                + ("positional ones" if positional else str(list(arguments)))
            )
        for name, convert in self._converters.items():
            if convert:
                arguments[name] = convert(arguments[name])
        return Launch(self, arguments)

    @functools.cached_property
    def fwd(self) -> "Kernel":
        """Forward mode: it reads and writes tangents in the `grad` of each view."""
        return self._derive("fwd_diff")

    @functools.cached_property
    def bwd(self) -> "Kernel":
        """Reverse mode: it moves gradients from the `grad` of outputs to that of inputs."""
        return self._derive("bwd_diff")

    def _derive(self, mode: str) -> "Kernel":
        if self._mode or not self._signature.is_differentiable:
            raise ValueError(f"'{self._name}' has no derivative, as it is not [Differentiable]")
        return Kernel(self._module, self._signature, mode)

    def _find_constants(self, arguments: dict[str, Any]) -> _Constants:
        views: list[tuple[str, Any]] = []
        for name, is_pair in self._views:
            argument = arguments[name]
            if is_pair:
                views += (
                    (f"{name}.primal", argument["primal"]),
                    (f"{name}.diff.diff", argument["diff"]["diff"]),
                )
            else:
                views.append((name, argument))
        return tuple(
            _assign_constants(path, tensor.shape, tensor.stride())
            for path, tensor in views
            if isinstance(tensor, torch.Tensor)
        )

    def _compile(
        self, native: _core.Module, block: _Block, constants: _Constants
    ) -> _core.EntryPoint:
        if not all(isinstance(size, int) and size > 0 for size in block):
            raise ValueError(f"'blockSize' takes positive integers, not {block}")
        parameters = [f"{each.type.name} {each.name}" for each in self._signature.parameters]
        text = _ENTRY_POINT.format(
            attribute=_ATTRIBUTES[self._mode],
            name=f"::{self._name}",
            mode=self._mode,
            block=block,
            constants="".join(constants),
            detached=", ".join(f"no_diff {each}" for each in parameters),
            uniforms=", ".join(f"uniform {each}" for each in parameters),
            arguments=", ".join(self._converters),
        )
        self._entry_points[block, constants] = native.extend(text).entry_point("__launch")
        return self._entry_points[block, constants]

    def _dispatch(self, block: _Block, grid: _Size, arguments: dict[str, Any]) -> None:
        key = block, self._find_constants(arguments)
        try:
            entry_point = self._entry_points.get(key) or self._compile(self._module._native, *key)
            entry_point.dispatch(grid, arguments)
        except CompileError as error:
            if _LOST_DERIVATIVE not in str(error):
                raise
            # slangc drops such a derivative without a word, so programs count on that.
            lenient = self._module._load("-warnings-disable", _LOST_DERIVATIVE)
            self._compile(lenient, *key).dispatch(grid, arguments)
            warnings.warn(str(error).replace(": error", ": warning"), CompileWarning, stacklevel=3)


class Module:
    """Its attributes are the kernels, and a named tuple for each struct that they take."""

    DiffTensorView = DiffTensorView

    def __init__(self, load: Callable[..., _core.Module]) -> None:
        self._load = load
        self._native = load()
        self._add_kernels(filter(str.isidentifier, self._native.function_names))

    def _add_kernels(self, names: Iterable[str]) -> None:
        for name in names:
            for signature in self._native.signatures(name):
                if "TorchEntryPoint" in signature.attributes:
                    raise CompileError(
                        f"'{name}' is a [TorchEntryPoint], which needs a C++ compiler; mark its "
                        "kernel [AutoPyBindCUDA] [CUDAKernel], and launch that from Python"
                    )
                if "AutoPyBindCUDA" in signature.attributes:
                    setattr(self, name, Kernel(self, signature))

    def __getattr__(self, name: str) -> Any:
        """Finds the kernels of imports."""
        if not name.startswith("_"):
            try:
                self._add_kernels([name])
            except KeyError as error:
                raise AttributeError(*error.args) from None
        if name not in self.__dict__:
            raise AttributeError(f"'{name}' is not marked [AutoPyBindCUDA]")
        return self.__dict__[name]

    def _make_converter(self, kind: _core.Type, path: str) -> _Converter | None:
        """What turns an argument into the form that a dispatch takes, unless it has that form."""
        if kind.base_name == "DiffTensorView":
            return functools.partial(_convert_view, path)
        if kind.kind == "array" and kind.element is not None:
            convert = self._make_converter(kind.element, f"{path}[]")
            return convert and (lambda items: [convert(each) for each in items])
        if kind.kind != "struct" or kind.base_name == "TensorView":
            return None

        fields = {
            each.name: self._make_converter(each.type, f"{path}.{each.name}")
            for each in kind.fields
        }
        name = kind.export_name or kind.base_name
        if name not in self.__dict__:
            setattr(self, name, namedtuple(name, list(fields), rename=True))

        def convert_struct(argument: Any) -> Any:
            if isinstance(argument, tuple | list) and len(argument) == len(fields):
                argument = dict(zip(fields, argument, strict=True))
            if not isinstance(argument, dict) or argument.keys() != fields.keys():
                raise TypeError(f"'{path}' takes a tuple or a dict of the fields {list(fields)}")
            return {
                field: convert(argument[field]) if convert else argument[field]
                for field, convert in fields.items()
            }

        return convert_struct


def loadModule(
    fileName: Path,
    skipSlang: bool | None = None,
    verbose: bool = False,
    defines: Mapping[str, object] | None = None,
    includePaths: Sequence[Path] | None = None,
    skipNinjaCheck: bool = False,
    slangGenLineInfo: bool = True,
    cudaFastMath: bool = True,
    cudaGenLineInfo: bool = True,
    extraSlangFlags: Sequence[str] | None = None,
    extraCudaFlags: Sequence[str] | None = None,
    *,
    check: bool = False,
) -> Module:
    """Loads a Slang file. Raises CompileError, which is a RuntimeError.

    The keywords for ninja, nvcc and line numbers are about steps that do not exist here. With
    `check`, an index out of bounds raises IndexError.
    """
    path = os.path.abspath(fileName)
    if verbose:
        print(f"Loading {path}", file=sys.stderr)
    defines = dict(defines or {})
    folders = [os.path.abspath(folder) for folder in includePaths or ()]
    flags = list(extraSlangFlags or ())
    return Module(lambda *more: load(path, defines, folders, [*flags, *more], check=check)._native)


def clearShaderCaches() -> None:
    """There is nothing to clear: no cache is on disk, and each load reads the sources again."""


clearPersistentShaderCache = clearSessionShaderCache = clearShaderCaches
