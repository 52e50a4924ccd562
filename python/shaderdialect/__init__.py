"""Calls Slang functions on NumPy and PyTorch arrays, and differentiates them."""

from ._derivatives import jvp, vjp
from ._errors import CompileError, CompileWarning
from ._gradient_check import check_gradient
from ._module import EntryPoint, Function, Module, grid, load, loads

__all__ = [
    "CompileError",
    "CompileWarning",
    "EntryPoint",
    "Function",
    "Module",
    "check_gradient",
    "grid",
    "jvp",
    "load",
    "loads",
    "vjp",
]
