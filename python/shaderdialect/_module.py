"""Modules and their members. They are Python classes so that torch.compile can trace them."""

import contextlib
import itertools
import os
import sys
import weakref
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from . import _core

Path = str | os.PathLike[str]


def _is_traced() -> bool:
    """Whether tensors may be those of `torch.compile` or `torch.func`, which have no memory."""
    torch = sys.modules.get("torch")
    return torch is not None and bool(
        torch.compiler.is_compiling() or torch._C._are_functorch_transforms_active()
    )


class Origin:
    """A module as it was loaded, which a traced graph names by its key."""

    by_key: ClassVar[weakref.WeakValueDictionary[str, "Origin"]] = weakref.WeakValueDictionary()
    _numbers = itertools.count()

    def __init__(self, native: _core.Module) -> None:
        self.native = native
        self.key = str(next(self._numbers))
        self.by_key[self.key] = self


class Grid:
    """What `grid` returns."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.shape = shape

    def __repr__(self) -> str:
        return f"grid({self.shape})"


class Function:
    """A function of a module, with all its overloads.

    A call maps it over arrays, as a NumPy ufunc does. `_result=array` writes the result into an
    array of the caller's, and `_device="vulkan"` copies the arrays there and back.
    """

    def __init__(self, module: _core.Module, name: str, origin: Origin) -> None:
        self.__name__ = name
        self._module = module
        self._origin = origin
        self._globals = module.globals
        self._native = module.function(name)

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        if _is_traced():
            from . import _tracing

            key = self._origin.key
            return _tracing.call(key, self._globals, self.__name__, arguments, keywords)
        return self._native.call(arguments, keywords)

    def __repr__(self) -> str:
        signatures = map(_describe, self._module.signatures(self.__name__))
        return f"<Slang function {'; '.join(signatures)}>"

    def __deepcopy__(self, memo: object) -> "Function":
        return self

    def dispatch(self, groups: int | Sequence[int], /, **parameters: Any) -> None:
        raise TypeError(f"'{self.__name__}' is no compute entry point; give it [numthreads]")


class EntryPoint(Function):
    """A compute entry point of a module."""

    def __init__(self, module: _core.Module, name: str, origin: Origin) -> None:
        super().__init__(module, name, origin)
        self._entry_point = module.entry_point(name)

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        raise TypeError(f"'{self.__name__}' is an entry point; run it with dispatch()")

    def dispatch(self, groups: int | Sequence[int], /, **parameters: Any) -> None:
        """Runs that many workgroups, with its own and the module's parameters by name."""
        self._entry_point.dispatch(groups, parameters)


def _describe(signature: _core.Signature) -> str:
    parameters = (
        f"{each.direction} {each.type.name} {each.name}".removeprefix("in ")
        for each in signature.parameters
    )
    result = signature.result.name if signature.result else "void"
    return f"{result} {signature.name}({', '.join(parameters)})"


class Module:
    """A Slang module, whose attributes are its functions and entry points.

    `module["Layer<3>.apply"]` names any other function.
    """

    def __init__(self, native: _core.Module, origin: Origin | None = None) -> None:
        self._native = native
        self._origin = origin or Origin(native)
        self._globals = native.globals
        self._members: dict[str, Function] = {}
        for name in native.function_names:
            if name.isidentifier() and name not in self.__dict__ and not hasattr(Module, name):
                with contextlib.suppress(KeyError):  # It is private to its file.
                    setattr(self, name, self._find(name))

    def __getitem__(self, name: str) -> Function:
        return self.bind()[name] if _is_traced() else self._find(name)

    def _find(self, name: str) -> Function:
        if name not in self._members:
            is_entry_point = any(each.is_entry_point for each in self._native.signatures(name))
            kind = EntryPoint if is_entry_point else Function
            self._members[name] = kind(self._native, name, self._origin)
        return self._members[name]

    def __getattr__(self, name: str) -> Function:
        """Finds the functions of imports."""
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            return self[name]
        except KeyError as error:
            raise AttributeError(*error.args) from None

    def __deepcopy__(self, memo: object) -> "Module":
        return self

    def bind(self, /, **values: Any) -> "Module":
        """A new module, in which these global parameters have these values."""
        if _is_traced():
            from . import _tracing

            traced: Any = _tracing.TracedModule(self._origin.key, {**self._globals, **values})
            return traced  # type: ignore[no-any-return]
        return Module(self._native.bind(values), self._origin)


def _load(
    path: str,
    texts: dict[str, str],
    defines: Mapping[str, object] | None,
    include_paths: Sequence[Path],
    flags: Sequence[str],
    check: bool,
) -> Module:
    for name, value in (("include_paths", include_paths), ("flags", flags)):
        if isinstance(value, str | os.PathLike):
            raise TypeError(f"'{name}' takes a list, not {value!r}")
    # A matrix in a buffer is then the last two axes of its array.
    arguments = [path, "-matrix-layout-row-major"]
    for name, definition in (defines or {}).items():
        text = int(definition) if isinstance(definition, bool) else definition
        arguments.append(f"-D{name}" if text is None else f"-D{name}={text}")
    arguments += [f"-I{os.path.realpath(folder)}" for folder in include_paths]
    return Module(_core.load([*arguments, *flags], texts, check))


def load(
    path: Path,
    defines: Mapping[str, object] | None = None,
    include_paths: Sequence[Path] = (),
    flags: Sequence[str] = (),
    *,
    check: bool = False,
) -> Module:
    """Loads a Slang file and what it imports. `flags` are those of shader-translate.

    With `check`, an index out of bounds raises IndexError. Raises CompileError.
    """
    folder, name = os.path.split(path)
    whole = os.path.join(os.path.realpath(folder), name)
    return _load(whole, {}, defines, include_paths, flags, check)


def loads(
    text: str,
    defines: Mapping[str, object] | None = None,
    include_paths: Sequence[Path] = (),
    flags: Sequence[str] = (),
    *,
    check: bool = False,
) -> Module:
    """Loads Slang source, as `load` does a file. Imports are found in the current folder too."""
    name = "<string>"
    return _load(name, {name: text}, defines, include_paths, [*flags, f"-I{os.getcwd()}"], check)


def grid(shape: int | Sequence[int]) -> Grid:
    """An argument that gives each call its index within `shape`, in the order of the axes."""
    return Grid(tuple(shape) if isinstance(shape, Sequence) else (shape,))
