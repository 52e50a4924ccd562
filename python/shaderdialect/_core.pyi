"""The compiler and the runtime. Only the package itself uses this module."""

from collections.abc import Sequence
from typing import Any

class Type:
    kind: str
    name: str
    base_name: str
    export_name: str
    element: Type | None
    count: int
    fields: list[Variable]
    arguments: list[Type]
    is_differentiable: bool

class Variable:
    name: str
    type: Type
    direction: str
    has_default: bool
    is_differentiable: bool

class Signature:
    name: str
    parameters: list[Variable]
    result: Type | None
    attributes: list[str]
    is_entry_point: bool
    is_differentiable: bool

class Call:
    """A function with its arguments bound, but for the arrays, which are its inputs.

    Each method takes inputs of the shapes and dtypes that were bound, with any strides. A
    direction has a tangent, or None, for each input.
    """

    is_differentiable: bool
    names: list[str]
    differentiable: list[bool]
    shape: tuple[int, ...]
    """What the arguments broadcast to."""
    mapped_ranks: list[int]
    """How many of the first axes of each input the call maps over."""
    written: list[int]
    """The inputs that the primal changes in place."""
    constant_results: list[int]
    """Those of the outputs, then of the written inputs, that have no derivative."""
    outputs: list[tuple[tuple[int, ...], str, bool]]
    """The shape and the dtype of each, and whether it is differentiable."""

    def check_tracked(self, index: int, /) -> None:
        """Raises TypeError if the call would lose a gradient that this input requires."""

    def primal(self, inputs: Sequence[Any], /) -> list[Any]: ...
    def forward(self, inputs: Sequence[Any], directions: Sequence[Sequence[Any]], /) -> list[Any]:
        """The derivative along all the directions: of each output, then of each written input."""

    def reverse(
        self,
        inputs: Sequence[Any],
        directions: Sequence[Sequence[Any]],
        seeds: Sequence[Any],
        wanted: Sequence[bool],
        /,
    ) -> list[Any]:
        """The gradient, for each wanted input, of `seeds` times what `forward` gives."""

    def pack(self, outputs: Sequence[Any], /) -> Any:
        """What the caller of the function gets."""

    def unflatten(self, values: Sequence[Any], /) -> tuple[Any, ...]:
        """Arranges a value for each input as the positional arguments were."""

class Function:
    def call(self, arguments: tuple[Any, ...], keywords: dict[str, Any], /) -> Any: ...
    def bind(
        self, arguments: tuple[Any, ...], keywords: dict[str, Any], lift_numbers: bool = False
    ) -> tuple[Call, list[Any]]: ...

class EntryPoint:
    def dispatch(self, groups: int | Sequence[int], parameters: dict[str, Any]) -> None: ...

class Module:
    function_names: list[str]
    type_names: list[str]
    globals: dict[str, Any]

    def signatures(self, name: str, /) -> list[Signature]: ...
    def type(self, name: str, /) -> Type: ...
    def function(self, name: str, /) -> Function: ...
    def entry_point(self, name: str, /) -> EntryPoint: ...
    def bind(self, values: dict[str, Any], /) -> Module: ...
    def extend(self, text: str, /) -> Module: ...

def load(arguments: Sequence[str], sources: dict[str, str], check: bool, /) -> Module: ...
