"""What only some programs have, so that each stays cheap. `prelude.slang` has their functions."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from model import BOOL, INT, REAL, TABLE, VECTOR, Machine, Type, Unsuitable, wrap
from operators import Operator


@dataclass(eq=False)
class Feature:
    operators: dict[Type, list[Operator]] = field(default_factory=dict)
    # Statements, whose meanings change the machine's buffers.
    writes: list[Operator] = field(default_factory=list)
    # Reverse mode cannot replay a loop with these effects, which therefore needs a true bound.
    has_effects: bool = False
    needs_float: bool = False
    # The least tolerance, for a type that rounds derivatives.
    tolerance: float = 0


def reals(*rows: Operator) -> dict[Type, list[Operator]]:
    return {REAL: list(rows)}


RULES = Feature(
    {
        REAL: [
            Operator("tested({}, {})", (REAL, REAL), lambda m, a, b: a * b),
            Operator("halved({})", (REAL,), lambda m, a: a / 2),
            Operator("bent({})", (REAL,), lambda m, a: a / math.hypot(a, 1)),
            Operator("product({}, {})", (REAL, REAL), lambda m, a, b: a * b),
        ],
        VECTOR: [
            Operator("sheared({}, {})", (VECTOR, REAL), lambda m, v, s: (v[0] + s * v[1], v[1]))
        ],
    }
)

RULE_THROUGH_MEMORY = Feature(
    reals(Operator("spilled({})", (REAL,), lambda m, a: a * a / 2)),
    has_effects=True,
)

# Each is a NaN or an infinity where the operand is negative, and smooth elsewhere. The meaning
# takes the result of `gap`.
HAZARDS: dict[str, Callable[[float], float]] = {
    "sqrt(gap({0}))": math.sqrt,
    "(1 / max(gap({0}), Real(0)))": lambda x: 1 / x,
    "({0} * rsqrt(gap({0})))": lambda x: (x - 0.5) / math.sqrt(x),
}
# Each chooses a hazard only where it is finite. The meaning takes it, or else None.
ROUTES: dict[str, Callable[[float | None, float], float]] = {
    **dict.fromkeys(
        [
            "({0} < 0 ? {1} : RISKY)",
            "select({0} < 0, {1}, RISKY)",
            "(Real2({1}, RISKY) * Real2(1, 1))[int({0} >= 0)]",
            "byChoice({0} >= 0, RISKY, {1})",
            "byCall({0} >= 0, RISKY, {1})",
            "byElement({0} >= 0, RISKY, {1})",
        ],
        lambda risky, b: b if risky is None else risky,
    ),
    "byOverwriting({0} >= 0, RISKY, {1})": lambda r, b: b * b + (b if r is None else r * b),
    "byLoop({0} >= 0, RISKY, {1})": lambda r, b: b if r is None else b + r * r / 2,
}


def unchosen(route: str, hazard: str) -> Operator:
    def meaning(machine: Machine, a: float, b: float) -> float:
        return ROUTES[route](None if machine.less(a, 0) else HAZARDS[hazard](a + 0.5), b)

    return Operator(route.replace("RISKY", hazard), (REAL, REAL), meaning)


def larger_root(machine: Machine, a: float, b: float) -> float:
    return b if machine.less(a, 0) or machine.less(math.sqrt(a + 0.5), b) else math.sqrt(a + 0.5)


def smaller_inverse(machine: Machine, a: float, b: float) -> float:
    return b if machine.less(a, 0) or machine.less(b, 1 / (a + 0.5)) else 1 / (a + 0.5)


UNCHOSEN = Feature(
    reals(
        *(unchosen(route, hazard) for route in ROUTES for hazard in HAZARDS),
        *[
            Operator("max(sqrt(gap({})), {})", (REAL, REAL), larger_root),
            Operator("min({1}, 1 / max(gap({0}), Real(0)))", (REAL, REAL), smaller_inverse),
            Operator(
                "sqrt(Real2({}, lifted({}))).y", (REAL,) * 2, lambda m, a, b: math.hypot(b, 1)
            ),
            Operator(
                "roots(Real2({}, lifted({}))).y", (REAL,) * 2, lambda m, a, b: math.hypot(b, 1)
            ),
        ]
        * 2,
    )
)

NARROW_INTEGERS = Feature(
    {
        INT: [
            Operator("signed8({} * 37)", (INT,), lambda m, a: wrap(a * 37, 8)),
            Operator("unsignedSum8({}, {})", (INT, INT), lambda m, a, b: (a + b) % 2**8),
            Operator(
                "signedProduct16({} * 999, {})", (INT, INT), lambda m, a, b: wrap(a * 999 * b, 16)
            ),
            Operator("unsignedShift16({})", (INT,), lambda m, a: a % 2**16 >> 13),
        ]
    }
)


def snapped(machine: Machine, x: float) -> float:
    """A multiple of 1/4, with the derivative of `x`. Below 8, a half holds the product of two."""
    quarters = 4 * x + 0.3
    machine.less(quarters - round(quarters), 0)
    if abs(x) > 8:
        raise Unsuitable
    return x + machine.detach(math.floor(quarters) / 4 - x)


NARROW_FLOATS = Feature(
    reals(
        Operator(
            "halfProduct({}, {})", (REAL, REAL), lambda m, a, b: snapped(m, a) * snapped(m, b)
        ),
        Operator("halfSum({}, {} & 7)", (REAL, INT), lambda m, a, n: snapped(m, a) * (n & 7) / 4),
        Operator("viaBrain({})", (REAL,), snapped),
    ),
    needs_float=True,
    tolerance=2e-2,
)

READ_ONLY_BUFFER = Feature(reals(Operator("table[{} & 3]", (INT,), lambda m, i: TABLE[i & 3])))


def set_cell(machine: Machine, index: int, value: float) -> None:
    machine.cells[index & 3] = machine.detach(value)


WRITABLE_BUFFER = Feature(
    {
        REAL: [
            Operator("cells[own({})]", (INT,), lambda m, i: m.cells[i & 3]),
            Operator("({} * cells[own({})])", (REAL, INT), lambda m, a, i: a * m.cells[i & 3]),
        ],
        BOOL: [
            Operator("(cells[own({})] < 0.3)", (INT,), lambda m, i: m.less(m.cells[i & 3], 0.3))
        ],
    },
    [
        Operator("cells[own({})] = detach({})", (INT, REAL), set_cell),
        Operator(
            "copyCell(cells, cells, {})",
            (INT,),
            lambda m, i: set_cell(m, i + 1, m.cells[i & 3] / 2),
        ),
    ],
    has_effects=True,
)

ALIASED_BUFFER = Feature(
    reals(
        *WRITABLE_BUFFER.operators[REAL],
        Operator("({} * alias()[own({})])", (REAL, INT), lambda m, a, i: a * m.cells[i & 3]),
    ),
    [*WRITABLE_BUFFER.writes, Operator("alias()[own({})] = detach({})", (INT, REAL), set_cell)],
    has_effects=True,
)


def store(machine: Machine, index: int, value: float) -> None:
    machine.grid[index & 3] = value


def add(machine: Machine, index: int, value: float) -> None:
    machine.grid[index & 3] += value


GRID_LOADS = Feature(
    {
        REAL: [
            Operator("grid().load(own({}))", (INT,), lambda m, i: m.grid[i & 3]),
            Operator("({} * grid().load(own({})))", (REAL, INT), lambda m, a, i: a * m.grid[i & 3]),
        ],
        VECTOR: [Operator("grid().loadVector<2>(base / 2)", (), lambda m: tuple(m.grid[:2]))],
    },
    needs_float=True,
)

# These write only what comes from the grid, which is constant to an inner derivative.
GRID_UPDATES = Feature(
    GRID_LOADS.operators,
    [
        Operator(
            "grid().store(own({}), grid().load(own({})) / 2 + 0.25)",
            (INT, INT),
            lambda m, i, j: store(m, i, m.grid[j & 3] / 2 + 0.25),
        ),
        Operator(
            "grid().add(own({}), grid().load(own({})) * grid().load(base) / 4)",
            (INT, INT),
            lambda m, i, j: add(m, i, m.grid[j & 3] * m.grid[0] / 4),
        ),
    ],
    has_effects=True,
    needs_float=True,
)

GRID_WRITES = Feature(
    writes=[
        Operator("grid().store(own({}), {})", (INT, REAL), store),
        Operator("grid().add(own({}), {})", (INT, REAL), add),
    ],
    has_effects=True,
    needs_float=True,
)

GRIDS = {GRID_LOADS, GRID_UPDATES, GRID_WRITES}
MEMORIES = GRIDS | {WRITABLE_BUFFER, ALIASED_BUFFER}

# Each feature, and the chance that a program has it if it can.
FEATURES = {
    RULES: 0.3,
    RULE_THROUGH_MEMORY: 0.08,
    UNCHOSEN: 0.25,
    NARROW_INTEGERS: 0.15,
    NARROW_FLOATS: 0.25,
    READ_ONLY_BUFFER: 0.15,
    WRITABLE_BUFFER: 0.1,
    ALIASED_BUFFER: 0.15,
    GRID_LOADS: 0.4,
    GRID_UPDATES: 0.15,
    GRID_WRITES: 0.35,
}


def draw_features(random: Random, real: str, is_second_order: bool) -> list[Feature]:
    drawn = [
        feature
        for feature, chance in FEATURES.items()
        if random.random() < chance and (real == "float" or not feature.needs_float)
    ]
    # The compiler refuses a gradient that it could not mark as lost, since its buffer may be the
    # alias; a second derivative through plain memory; and an inner one that the grid would carry.
    refused = {
        ALIASED_BUFFER: not GRIDS.isdisjoint(drawn),
        RULE_THROUGH_MEMORY: is_second_order,
        GRID_WRITES: is_second_order and (GRID_LOADS in drawn or GRID_UPDATES in drawn),
    }
    return [feature for feature in drawn if not refused.get(feature)]
