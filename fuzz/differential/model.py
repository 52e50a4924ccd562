"""The types of random programs, and the state of the interpreter that judges the compiler."""

from dataclasses import dataclass, field
from typing import Any

# A float, an int, a bool, or a tuple of values. Tuples never change, so copies are free.
Value = Any


@dataclass(frozen=True)
class Type:
    name: str
    # The types of an aggregate's elements, and for a struct their names.
    parts: tuple["Type", ...] = ()
    fields: tuple[str, ...] = ()


REAL = Type("Real")
INT = Type("int")
BOOL = Type("bool")
VECTOR = Type("Real2", (REAL, REAL))
MATRIX = Type("Real2x2", (VECTOR, VECTOR))
POINT = Type("Real4", (REAL,) * 4)

# The read-only buffer, and what `reset` makes of it for the differentiable and the writable one.
TABLE = (0.75, -0.5, 1.25, -0.875)
GRID = tuple(TABLE[index ^ 1] for index in range(4))
CELLS = TABLE[::-1]


def array(element: Type, size: int) -> Type:
    return Type(f"Array<{element.name}, {size}>", (element,) * size)


def wrap(number: int, bits: int = 32) -> int:
    """The signed integer with the same low bits."""
    half = 1 << (bits - 1)
    return (number + half) % (2 * half) - half


class Unsuitable(Exception):
    """The device's rounding could change the result of this run, or the run is too long."""


@dataclass
class Machine:
    """One run, in double precision.

    Given an `earlier` run at a nearby point, it must take the same branches, and it reuses the
    values that were detached there. Finite differences then see what the derivatives should.
    """

    earlier: "Machine | None" = None
    grid: list[float] = field(default_factory=lambda: list(GRID))
    cells: list[float] = field(default_factory=lambda: list(CELLS))
    variables: dict[str, Value] = field(default_factory=dict)
    decisions: list[bool] = field(default_factory=list)
    detached: list[float] = field(default_factory=list)
    iterations: int = 0

    def less(self, lhs: float, rhs: float) -> bool:
        if self.earlier:
            if self.earlier.decisions[len(self.decisions)] != (lhs < rhs):
                raise Unsuitable
        elif abs(lhs - rhs) < 2e-3 * (1 + abs(lhs)):
            raise Unsuitable
        self.decisions.append(lhs < rhs)
        return lhs < rhs

    def detach(self, number: float) -> float:
        self.detached.append(self.earlier.detached[len(self.detached)] if self.earlier else number)
        return self.detached[-1]

    def iterate(self) -> None:
        self.iterations += 1
        if self.iterations > 150:
            raise Unsuitable

    def bounded(self, value: Value) -> Value:
        if isinstance(value, tuple):
            for part in value:
                self.bounded(part)
        elif isinstance(value, float) and abs(value) > 40:
            raise Unsuitable
        return value
