"""The operators of random programs: a spelling, the operands' types and a meaning for each.

Every one is defined on all inputs, and its kinks go through `Machine.less`.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from model import BOOL, INT, MATRIX, REAL, VECTOR, Machine, Type, Value, wrap


class Operator(NamedTuple):
    template: str
    operands: tuple[Type, ...]
    meaning: Callable[..., Value]


def dot(lhs: Value, rhs: Value) -> float:
    return float(sum(a * b for a, b in zip(lhs, rhs, strict=True)))


def truncate(machine: Machine, x: float) -> int:
    machine.less(x, round(x))
    return int(x)


def clamp(machine: Machine, x: float) -> float:
    return -1.0 if machine.less(x, -1) else x if machine.less(x, 1) else 1.0


OPERATORS: dict[Type, list[Operator]] = {
    REAL: [
        Operator("({} + {})", (REAL, REAL), lambda m, a, b: a + b),
        Operator("({} - {})", (REAL, REAL), lambda m, a, b: a - b),
        Operator("({} * {})", (REAL, REAL), lambda m, a, b: a * b),
        Operator("({} * {} + {})", (REAL, REAL, REAL), lambda m, a, b, c: a * b + c),
        Operator("(-{})", (REAL,), lambda m, a: -a),
        Operator("({} / lifted({}))", (REAL, REAL), lambda m, a, b: a / (1 + b * b)),
        Operator("sqrt(lifted({}))", (REAL,), lambda m, a: math.sqrt(1 + a * a)),
        Operator("abs({})", (REAL,), lambda m, a: -a if m.less(a, 0) else a),
        Operator("min({}, {})", (REAL, REAL), lambda m, a, b: a if m.less(a, b) else b),
        Operator("max({}, {})", (REAL, REAL), lambda m, a, b: b if m.less(a, b) else a),
        Operator("dot({}, {})", (VECTOR, VECTOR), lambda m, a, b: dot(a, b)),
        Operator("(Real({} & 3) * {})", (INT, REAL), lambda m, a, b: (a & 3) * b),
        Operator("lerp({}, {}, {})", (REAL, REAL, REAL), lambda m, a, b, t: a + (b - a) * t),
        Operator("clamp({}, Real(-1), Real(1))", (REAL,), clamp),
        Operator("length(vector<Real, 3>({}, 1))", (VECTOR,), lambda m, a: math.hypot(*a, 1)),
        Operator("squared({})", (REAL,), lambda m, a: a * a),
        Operator("scaled({}, {})", (REAL, REAL), lambda m, a, b: a * m.detach(b)),
        Operator("({} + detach({}))", (REAL, REAL), lambda m, a, b: a + m.detach(b)),
    ],
    INT: [
        Operator("({} + {})", (INT, INT), lambda m, a, b: wrap(a + b)),
        Operator("({} - {})", (INT, INT), lambda m, a, b: wrap(a - b)),
        Operator("({} * {})", (INT, INT), lambda m, a, b: wrap(a * b)),
        Operator("({} ^ {})", (INT, INT), lambda m, a, b: a ^ b),
        Operator("({} | {})", (INT, INT), lambda m, a, b: a | b),
        Operator("({} >> 1)", (INT,), lambda m, a: a >> 1),
        Operator("({} / 3)", (INT,), lambda m, a: int(a / 3)),
        Operator("({} % 5)", (INT,), lambda m, a: int(math.fmod(a, 5))),
        Operator("int(uint({}) >> 29)", (INT,), lambda m, a: a % 2**32 >> 29),
        Operator("max({}, {})", (INT, INT), lambda m, a, b: max(a, b)),
        Operator("int({})", (BOOL,), lambda m, a: int(a)),
        Operator("int({})", (REAL,), truncate),
    ],
    BOOL: [
        Operator("({} < {})", (REAL, REAL), lambda m, a, b: m.less(a, b)),
        Operator("({} >= {})", (REAL, REAL), lambda m, a, b: not m.less(a, b)),
        Operator("({} <= {})", (INT, INT), lambda m, a, b: a <= b),
        Operator("({} != {})", (INT, INT), lambda m, a, b: a != b),
        Operator("(({} & 1) == 0)", (INT,), lambda m, a: a & 1 == 0),
        Operator("(!{})", (BOOL,), lambda m, a: not a),
    ],
    VECTOR: [
        Operator("({} + {})", (VECTOR, VECTOR), lambda m, a, b: (a[0] + b[0], a[1] + b[1])),
        Operator("({} * {})", (VECTOR, VECTOR), lambda m, a, b: (a[0] * b[0], a[1] * b[1])),
        Operator("({} * {})", (VECTOR, REAL), lambda m, a, b: (a[0] * b, a[1] * b)),
        Operator("{}.yx", (VECTOR,), lambda m, a: a[::-1]),
        Operator("Real2({})", (REAL,), lambda m, a: (a, a)),
        Operator("mul({}, {})", (MATRIX, VECTOR), lambda m, a, b: (dot(a[0], b), dot(a[1], b))),
    ],
    MATRIX: [Operator("(-{})", (MATRIX,), lambda m, a: tuple((-x, -y) for x, y in a))],
}

# The targets have these only in single precision.
SINGLE_PRECISION: list[Operator] = [
    Operator("sin({})", (REAL,), lambda m, a: math.sin(a)),
    Operator("cos({})", (REAL,), lambda m, a: math.cos(a)),
    Operator("exp(-lifted({}))", (REAL,), lambda m, a: math.exp(-1 - a * a)),
    Operator("log(lifted({}))", (REAL,), lambda m, a: math.log(1 + a * a)),
]
