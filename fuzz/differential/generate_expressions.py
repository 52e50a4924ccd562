"""Makes random expressions of a given type from what is in scope."""

from dataclasses import dataclass, field, replace
from random import Random

from expressions import Apply, Choice, Expression, Literal, Place
from features import Feature
from model import BOOL, INT, MATRIX, REAL, VECTOR, Machine, Type, Value
from operators import OPERATORS, SINGLE_PRECISION, Operator
from statements import Function

STAGE = Type("IStage")


@dataclass
class Scope:
    variables: dict[str, Type] = field(default_factory=dict)
    read_only: set[str] = field(default_factory=set)
    # The loops around, each with its counter and a bound on that.
    counters: dict[str, int] = field(default_factory=dict)
    in_switch: bool = False
    is_caught: bool = False

    def nested(self) -> "Scope":
        return replace(
            self,
            variables=dict(self.variables),
            read_only=set(self.read_only),
            counters=dict(self.counters),
        )


def holds(whole: Type, part: Type) -> bool:
    return whole == part or any(holds(each, part) for each in set(whole.parts))


class ExpressionGenerator:
    def __init__(self, random: Random, single_precision: bool, features: list[Feature]) -> None:
        self.random = random
        self.operators = {kind: list(rows) for kind, rows in OPERATORS.items()}
        self.operators[REAL] += SINGLE_PRECISION if single_precision else []
        self.features = features
        # The `apply` method of each struct that conforms to `IStage`.
        self.stages: dict[Type, Function] = {}

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def index(self, scope: Scope, size: int) -> Expression:
        counters = [name for name, bound in scope.counters.items() if bound <= size]
        if counters and self.chance(0.6):
            name = self.random.choice(counters)
            return Place(name, INT, name)
        if self.chance(0.6):
            constant = self.random.randrange(size)
            return Literal(str(constant), constant)
        operand = self.expression(scope, INT, 0)
        return Apply(f"uint({{}}) % {size}u", lambda m, a: a % 2**32 % size, [operand])

    def place(self, scope: Scope, wanted: Type, excluded: set[str]) -> Place | None:
        roots = [
            name
            for name, kind in scope.variables.items()
            if holds(kind, wanted) and name not in excluded
        ]
        if not roots:
            return None
        # Recent variables come up more, so that little of the program is dead.
        name = self.random.choices(roots, range(2, len(roots) + 2))[0]
        kind, text, path = scope.variables[name], name, list[Expression]()
        while kind != wanted:
            position = self.random.choice([n for n, p in enumerate(kind.parts) if holds(p, wanted)])
            step = Literal("", position) if kind.fields else self.index(scope, len(kind.parts))
            text += f".{kind.fields[position]}" if kind.fields else f"[{step}]"
            path.append(step)
            kind = kind.parts[position]
        return Place(name, wanted, text, path)

    def literal(self, kind: Type) -> Literal:
        if kind == REAL:
            number = self.random.choice([0.0, 1.0, *(n / 8 for n in range(-11, 12, 2))])
            return Literal(f"Real({number})", number)
        if kind == INT:
            whole = self.random.randint(-3, 7)
            return Literal(f"({whole})" if whole < 0 else str(whole), whole)
        truth = self.chance(0.5)
        return Literal(str(truth).lower(), truth)

    def aggregate(self, scope: Scope, kind: Type, depth: int) -> Expression:
        parts = [self.expression(scope, part, depth - 1) for part in kind.parts]
        holes = ", ".join("{}" for _ in parts)
        is_array = not kind.fields and kind not in (VECTOR, MATRIX)
        template = f"{'arrayOf' if is_array else kind.name}({holes})"
        return Apply(template, lambda m, *values: values, parts)

    def existential(self, scope: Scope) -> Expression:
        """An interface value, which the interpreter holds as a method and its receiver."""
        kind, method = self.random.choice(list(self.stages.items()))
        return Apply("{}", lambda m, this: (method, this), [self.expression(scope, kind, 0)])

    def generic_call(self, scope: Scope, depth: int) -> Expression | None:
        """A call through a type parameter, a value parameter or an interface value."""
        name, kind = self.random.choice(list(scope.variables.items()))
        receiver = Place(name, kind, name)
        if kind.name.startswith("Array<Real,"):
            return Apply("mean({})", lambda m, values: sum(values) / len(values), [receiver])
        if kind != STAGE and kind not in self.stages:
            return None

        def apply(machine: Machine, this: Value, x: float) -> Value:
            method, value = this if kind == STAGE else (self.stages[kind], this)
            return method.call(machine, value, x)["return"]

        operands = [receiver, self.expression(scope, REAL, depth - 1)]
        if self.chance(0.6):
            return Apply("{}.apply({})", apply, operands)
        return Apply("twice({}, {})", lambda m, s, x: apply(m, s, apply(m, s, x)), operands)

    def choice(self, scope: Scope, kind: Type, depth: int) -> Expression:
        condition = self.expression(scope, BOOL, 1)
        first = self.expression(scope, kind, depth - 1)
        if kind != BOOL:
            second = self.expression(scope, kind, depth - 1)
            return Choice("({} ? {} : {})", condition, first, second)
        if self.chance(0.5):
            return Choice("({0} && {1})", condition, first, Literal("", False))
        return Choice("({0} || {2})", condition, Literal("", True), first)

    def operation(self, scope: Scope, row: Operator, depth: int) -> Expression:
        operands = [self.expression(scope, kind, depth - 1) for kind in row.operands]
        return Apply(row.template, row.meaning, operands)

    def expression(self, scope: Scope, kind: Type, depth: int) -> Expression:
        if kind == STAGE:
            return self.existential(scope)
        if depth > 0 and self.chance(0.1):
            return self.choice(scope, kind, depth)
        if depth > 0 and kind == REAL and (call := self.generic_call(scope, depth)):
            return call
        if depth > 0 and kind in self.operators and (kind == BOOL or self.chance(0.8)):
            tables = [each.operators[kind] for each in self.features if kind in each.operators]
            is_special = tables and self.chance(0.4)
            rows = self.random.choice(tables) if is_special else self.operators[kind]
            return self.operation(scope, self.random.choice(rows), depth)
        if self.chance(0.6 if kind.parts else 0.9) and (place := self.place(scope, kind, set())):
            return place
        return self.aggregate(scope, kind, min(depth, 1)) if kind.parts else self.literal(kind)
