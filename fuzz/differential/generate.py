"""Makes a random well-typed program: structs, methods, functions and a root that calls them."""

from dataclasses import dataclass, field
from math import fmod
from random import Random
from textwrap import indent

from expressions import Apply, Expression, Literal, Place
from features import Feature
from generate_expressions import STAGE, ExpressionGenerator, Scope
from model import BOOL, INT, MATRIX, POINT, REAL, VECTOR, Type, array, wrap
from operators import Operator
from statements import (
    Accumulate,
    Assign,
    Block,
    Call,
    Catch,
    Defer,
    Function,
    If,
    Jump,
    Loop,
    Parameter,
    Statement,
    Switch,
    Throw,
    Write,
)


@dataclass
class Program:
    """Its last function is the root, `Real root(Real4 x, int n)`."""

    structs: dict[Type, list[Function]] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)

    def __str__(self) -> str:
        texts = []
        for kind, methods in self.structs.items():
            fields = zip(kind.parts, kind.fields, strict=True)
            members = [f"{part.name} {name};" for part, name in fields] + list(map(str, methods))
            body = indent("\n".join(members), "    ")
            texts.append(f"struct {kind.name} : IStage {{\n{body}\n}}")
        return "\n".join(texts + list(map(str, self.functions)))

    def all_functions(self) -> list[Function]:
        return [method for methods in self.structs.values() for method in methods] + self.functions


class ProgramGenerator(ExpressionGenerator):
    def __init__(
        self, random: Random, single_precision: bool, features: list[Feature], suffix: str
    ) -> None:
        super().__init__(random, single_precision, features)
        # The writes to buffers that the function being made may have.
        self.writes: list[Operator] = []
        self.suffix = suffix
        self.program = Program()
        self.types = [REAL, REAL, REAL, INT, BOOL, VECTOR, MATRIX, array(REAL, 3), array(REAL, 3)]
        self.types += [array(VECTOR, 2), array(array(REAL, 2), 2)]
        self.callees: list[Function] = []
        self.names = 0
        # The result type of the function being made, and the statements that it may still get.
        self.result = REAL
        self.budget = 0

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def declare(self, scope: Scope, kind: Type) -> Place:
        # Other scopes reuse the name, since the text targets share variables by name.
        name = f"v{len(scope.variables)}"
        scope.variables[name] = kind
        return Place(name, kind, name)

    def declaration(self, scope: Scope) -> Statement:
        kind = self.random.choice(self.types + [STAGE] * 2 * bool(self.stages))
        value = self.expression(scope, kind, 2)
        return Assign(self.declare(scope, kind), value, declares=True)

    def assignment(self, scope: Scope) -> Statement | None:
        kind = self.random.choice([REAL] * 4 + list(scope.variables.values()))
        place = self.place(scope, kind, scope.read_only) if kind != POINT else None
        if not place:
            return None
        value = self.expression(scope, kind, 2)
        return (Accumulate if kind == REAL and self.chance(0.5) else Assign)(place, value)

    def write(self, scope: Scope) -> Statement:
        return Write(self.operation(scope, self.random.choice(self.writes), 2))

    def call(self, scope: Scope) -> Statement | None:
        if not self.callees:
            return None
        callee = self.random.choice(self.callees)
        arguments: list[Expression] = []
        # No two parameters write one variable, whose final value the language leaves open.
        excluded = set(scope.read_only)
        for parameter in callee.parameters:
            if parameter.direction == "in":
                arguments.append(self.expression(scope, parameter.type, 1))
            elif place := self.place(scope, parameter.type, excluded):
                arguments.append(place)
                excluded.add(place.variable)
            else:
                value = self.expression(scope, parameter.type, 1)
                return Assign(self.declare(scope, parameter.type), value, declares=True)
        return Call(self.declare(scope, callee.result), callee, arguments)

    def jump(self, scope: Scope) -> Jump:
        jumps = [Jump("break")] * 2 * (scope.in_switch or bool(scope.counters))
        if scope.counters:
            outer = self.random.choice(list(scope.counters))
            jumps += [Jump("continue"), Jump("continue"), Jump("break", f"leave_{outer}")]
        if jumps and self.chance(0.8):
            return self.random.choice(jumps)
        return Jump("return", result=self.summary(scope, self.result))

    def arm(self, scope: Scope, jumps: float) -> Block:
        inner = scope.nested()
        block = self.nested_block(inner, self.random.randint(0, 2))
        if self.chance(jumps):
            block.statements.append(self.jump(inner))
        return block

    def branch(self, scope: Scope) -> Statement:
        condition = self.expression(scope, BOOL, 2)
        then = self.arm(scope, jumps=0.5 if scope.counters else 0.25)
        return If(condition, then, self.arm(scope, jumps=0.15) if self.chance(0.5) else Block())

    def switch(self, scope: Scope) -> Statement:
        selector = Apply("{} & 3", lambda m, a: a & 3, [self.expression(scope, INT, 1)])
        inner = scope.nested()
        inner.in_switch = True
        cases = [self.arm(inner, jumps=0.2) for _ in range(self.random.randint(2, 4))]
        for case in cases:
            if self.chance(0.7) and not any(isinstance(each, Jump) for each in case.statements):
                case.statements.append(Jump("break"))
        return Switch(selector, cases)

    def defer(self, scope: Scope) -> Statement | None:
        assignment = self.assignment(scope)
        return Defer(assignment) if assignment else None

    def throw(self, scope: Scope) -> Statement:
        return Throw(self.expression(scope, BOOL, 2))

    def catch(self, scope: Scope) -> Statement:
        inner = scope.nested()
        inner.is_caught = True
        body = self.nested_block(inner, self.random.randint(2, 3))
        return Catch(body, self.arm(scope, jumps=0.2))

    def loop(self, scope: Scope) -> Statement:
        counter, limit = self.name("i"), self.random.choice([2, 2, 3, 3, 4, 9])
        bound: Expression = Literal(str(limit), limit)
        attributes = ["", "", f"[MaxIters({limit})] ", "[MaxIters(1)] "]
        if self.chance(0.4):
            seed = self.random.randint(0, 9)
            count = limit + 1
            operands = [Place("n", INT, "n")]
            template = f"({{}} + {seed}) % {count}"
            bound = Apply(template, lambda m, n: int(fmod(wrap(n + seed), count)), operands)
        elif limit < 4:
            attributes += ["[ForceUnroll] ", "[ForceUnroll] ", "[unroll] "]
        if any(each.has_effects for each in self.features):
            bounding = (f"[MaxIters({limit})] ", "[ForceUnroll] ")
            attributes = [each for each in attributes if each in bounding]
        inner = scope.nested()
        inner.variables[counter] = INT
        inner.read_only.add(counter)
        inner.counters[counter] = limit
        extra = self.expression(inner, BOOL, 1) if self.chance(0.2) else None
        form = self.random.choice(["up", "up", "up", "down", "while", "do"])
        body = self.nested_block(inner, self.random.randint(1, 3))
        return Loop(form, counter, bound, extra, self.random.choice(attributes), body)

    def block(self, scope: Scope, count: int) -> Block:
        block = Block()
        for _ in range(count):
            self.budget -= 1
            nests = self.budget > 0
            loops = nests and len(scope.counters) < 3
            weights = {
                self.declaration: 2,
                self.assignment: 5,
                self.write: 5 * bool(self.writes),
                self.call: 2,
                self.defer: 0.7,
                self.throw: 6 * scope.is_caught,
                self.branch: 3 * nests,
                self.loop: 3 * loops,
                self.switch: 0.7 * nests,
                self.catch: 0.7 * nests,
            }
            if statement := self.random.choices(list(weights), list(weights.values()))[0](scope):
                block.statements.append(statement)
        return block

    def nested_block(self, scope: Scope, count: int) -> Block:
        """Most end by changing `state`, which shows that they ran and what they declared."""
        outer = set(scope.variables)
        block = self.block(scope, count)
        if self.chance(0.7):
            state = Place("state", REAL, "state")
            operands = [state, self.expression(scope, REAL, 1)]
            mixed = Apply("{} / 2 + {}", lambda m, a, b: a / 2 + b, operands)
            block.statements.append(Assign(state, self.sum_parts(scope, mixed, outer)))
        return block

    def sum_parts(self, scope: Scope, total: Expression, skipped: set[str]) -> Expression:
        """Adds a part of each variable, so that all of them matter."""
        for name in scope.variables:
            others = set(scope.variables) - {name}
            if name not in skipped and (part := self.place(scope, REAL, others)):
                total = Apply("{} + {} / 2", lambda m, a, b: a + b / 2, [total, part])
        return total

    def summary(self, scope: Scope, kind: Type) -> Expression:
        value = self.expression(scope, kind, 1)
        return self.sum_parts(scope, value, set()) if kind == REAL else value

    def function(self, name: str, result: Type, parameters: list[Parameter], size: int) -> Function:
        self.result, self.budget = result, size
        # Expressions call `apply`, and have no effects.
        self.writes = [row for each in self.features for row in each.writes if name != "apply"]
        scope = Scope(read_only={"n"})
        body = Block()
        for each in parameters:
            if each.direction != "out":
                scope.variables[each.name] = each.type
            if each.name == "this" and each.direction == "in":
                scope.read_only.add("this")
        if "n" not in scope.variables:
            body.statements.append(Assign(Place("n", INT, "n"), Literal("2", 2), declares=True))
        for each in parameters:
            if each.direction == "out":
                value = self.expression(scope, each.type, 1)
                body.statements.append(Assign(Place(each.name, each.type, each.name), value))
                scope.variables[each.name] = each.type
        state = self.expression(scope, REAL, 2)
        body.statements.append(Assign(Place("state", REAL, "state"), state, declares=True))
        scope.variables["state"] = REAL
        body.statements += [self.declaration(scope) for _ in range(min(size // 4, 2))]
        while self.budget > 0:
            body.statements += self.block(scope, 1).statements
        body.statements.append(Jump("return", result=self.summary(scope, result)))
        return Function(name, result, parameters, body, "[Differentiable] ")

    def struct(self) -> None:
        others = self.random.choices([each for each in self.types if each != BOOL], k=2)
        parts = (REAL, *others[: self.random.randint(0, 2)])
        kind = Type(self.name("S") + self.suffix, parts, tuple(self.name("m") for _ in parts))
        apply = self.function("apply", REAL, [Parameter("this", kind), Parameter("x", REAL)], 1)
        self.program.structs[kind] = [apply]
        self.stages[kind] = apply
        self.types += [kind, kind, array(kind, 2)]
        if self.chance(0.4):
            parameters = [Parameter("this", kind, "inout"), Parameter("n", INT)]
            step = self.function(self.name("step"), REAL, parameters, 3)
            step.attributes += "[mutating] "
            self.program.structs[kind].append(step)
            self.callees.append(step)

    def helper(self) -> None:
        kinds = self.random.choices(self.types, k=self.random.randint(1, 2))
        directions = self.random.choices(["in", "in", "inout", "inout", "out"], k=len(kinds))
        parameters = [
            Parameter(self.name("p"), kind, direction)
            for kind, direction in zip(kinds, directions, strict=True)
        ] + [Parameter("x", REAL), Parameter("n", INT)]
        result = self.random.choice([REAL, self.random.choice(self.types)])
        function = self.function(self.name("f") + self.suffix, result, parameters, 4)
        hints = [
            "",
            "",
            "[noinline] ",
            "[ForceInline] ",
            "[PreferRecompute] ",
            "[PreferCheckpoint] ",
        ]
        function.attributes += self.random.choice(hints)
        self.program.functions.append(function)
        self.callees.append(function)

    def generate(self, size: int) -> Program:
        for _ in range(self.random.choice([0, 0, 1, 2])):
            self.struct()
        for _ in range(self.random.choice([0, 1, 1, 2])):
            self.helper()
        parameters = [Parameter("x", POINT), Parameter("n", INT)]
        self.program.functions.append(self.function("root" + self.suffix, REAL, parameters, size))
        return self.program
