"""What the compiler's diagnostics become."""

import os
import sys
import warnings
from types import FrameType


class CompileError(RuntimeError):
    """A failed compilation. Its text is the compiler's diagnostics."""

    __module__ = "shaderdialect"


class CompileWarning(UserWarning):
    """A warning of the compiler's, with its notes."""

    __module__ = "shaderdialect"


def warn(message: bytes) -> None:
    """Warns at the nearest line that is outside the package."""
    package = os.path.dirname(__file__)
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_code.co_filename.startswith(package):
        frame = frame.f_back
        level += 1
    warnings.warn(message.decode(errors="replace"), CompileWarning, stacklevel=level)
