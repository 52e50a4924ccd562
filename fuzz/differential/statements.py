"""Statements and functions, which print themselves as Slang and run themselves."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from textwrap import indent

from expressions import Expression, Place
from model import Machine, Type, Value


class Statement:
    def run(self, machine: Machine) -> "Jump | None":
        """Returns the jump that left the statement, if any."""
        raise NotImplementedError

    def blocks(self) -> Sequence["Block"]:
        return ()


@dataclass
class Block(Statement):
    statements: list[Statement] = field(default_factory=list)

    def __str__(self) -> str:
        return "{\n" + "".join(indent(f"{each}\n", "    ") for each in self.statements) + "}"

    def run(self, machine: Machine) -> "Jump | None":
        deferred: list[Statement] = []
        jump = None
        for statement in self.statements:
            if isinstance(statement, Defer):
                deferred.append(statement.statement)
            elif jump := statement.run(machine):
                break
        for statement in reversed(deferred):
            statement.run(machine)
        return jump


@dataclass
class Defer(Statement):
    """The block around it runs the statement."""

    statement: Statement

    def __str__(self) -> str:
        return f"defer {self.statement}"


@dataclass
class Jump(Statement):
    keyword: str
    label: str = ""
    result: Expression | None = None

    def __str__(self) -> str:
        return f"{self.keyword} {self.result or self.label}".strip() + ";"

    def run(self, machine: Machine) -> "Jump":
        if self.result:
            machine.variables["return"] = self.result.evaluate(machine)
        return self


@dataclass
class Assign(Statement):
    place: Place
    value: Expression
    declares: bool = False

    def __str__(self) -> str:
        return f"{self.place.type.name + ' ' if self.declares else ''}{self.place} = {self.value};"

    def run(self, machine: Machine) -> None:
        self.place.locate(machine)(self.value.evaluate(machine))


@dataclass
class Accumulate(Statement):
    place: Place
    value: Expression

    def __str__(self) -> str:
        return f"{self.place} += {self.value};"

    def run(self, machine: Machine) -> None:
        total = self.place.evaluate(machine) + self.value.evaluate(machine)
        self.place.locate(machine)(machine.bounded(total))


@dataclass
class Write(Statement):
    """An expression that changes a buffer."""

    effect: Expression

    def __str__(self) -> str:
        return f"{self.effect};"

    def run(self, machine: Machine) -> None:
        self.effect.evaluate(machine)


@dataclass
class If(Statement):
    condition: Expression
    then: Block
    otherwise: Block

    def __str__(self) -> str:
        rest = f" else {self.otherwise}" if self.otherwise.statements else ""
        return f"if ({self.condition}) {self.then}{rest}"

    def run(self, machine: Machine) -> Jump | None:
        return (self.then if self.condition.evaluate(machine) else self.otherwise).run(machine)

    def blocks(self) -> Sequence[Block]:
        return self.then, self.otherwise


@dataclass
class Throw(Statement):
    condition: Expression

    def __str__(self) -> str:
        return f"try throwIf({self.condition});"

    def run(self, machine: Machine) -> Jump | None:
        return Jump("throw") if self.condition.evaluate(machine) else None


@dataclass
class Catch(Statement):
    body: Block
    handler: Block

    def __str__(self) -> str:
        return f"do {self.body} catch {self.handler}"

    def run(self, machine: Machine) -> Jump | None:
        jump = self.body.run(machine)
        return self.handler.run(machine) if jump and jump.keyword == "throw" else jump

    def blocks(self) -> Sequence[Block]:
        return self.body, self.handler


@dataclass
class Switch(Statement):
    """Case `n` has the label `n`, and the last is the default. They fall through."""

    selector: Expression
    cases: list[Block]

    def __str__(self) -> str:
        labels = [f"case {index}" for index in range(len(self.cases) - 1)] + ["default"]
        cases = (f"{label}: {case}\n" for label, case in zip(labels, self.cases, strict=True))
        return f"switch ({self.selector}) {{\n{''.join(cases)}}}"

    def run(self, machine: Machine) -> Jump | None:
        first = self.selector.evaluate(machine)
        jump = Block(list(self.cases[min(first, len(self.cases) - 1) :])).run(machine)
        return None if jump and jump.keyword == "break" and not jump.label else jump

    def blocks(self) -> Sequence[Block]:
        return self.cases


@dataclass
class Loop(Statement):
    """Runs while `extra` holds, with a counter that takes each value below `bound`."""

    form: str
    counter: str
    bound: Expression
    extra: Expression | None
    attribute: str
    body: Block

    def __str__(self) -> str:
        i, bound, body = self.counter, self.bound, self.body
        extra = f" && {self.extra}" if self.extra else ""
        before, loop = {
            "up": ("", f"for (int {i} = 0; {i} < {bound}{extra}; {i}++) {body}"),
            "down": ("", f"for (int {i} = {bound} - 1; {i} >= 0{extra}; {i}--) {body}"),
            "while": (f"int {i} = -1;\n", f"while (++{i} < {bound}{extra}) {body}"),
            "do": (f"int {i} = 0;\n", f"do {body} while (++{i} < {bound}{extra});"),
        }[self.form]
        label = f"leave_{i}: " if f"leave_{i};" in loop else ""
        return before + label + self.attribute + loop

    def run(self, machine: Machine) -> Jump | None:
        bound = self.bound.evaluate(machine)
        counts = range(max(bound, 1) if self.form == "do" else bound)
        for count in reversed(counts) if self.form == "down" else counts:
            machine.iterate()
            machine.variables[self.counter] = count
            is_tested = self.form != "do" or count > 0
            if is_tested and self.extra and not self.extra.evaluate(machine):
                break
            jump = self.body.run(machine)
            if jump and jump.keyword != "continue":
                is_own = jump.keyword == "break" and jump.label in ("", f"leave_{self.counter}")
                return None if is_own else jump
        return None

    def blocks(self) -> Sequence[Block]:
        return (self.body,)


@dataclass
class Parameter:
    name: str
    type: Type
    direction: str = "in"


@dataclass
class Function:
    """A method has `this` as its first parameter."""

    name: str
    result: Type
    parameters: list[Parameter]
    body: Block
    attributes: str = ""

    def __str__(self) -> str:
        own = [each for each in self.parameters if each.name != "this"]
        listed = ", ".join(f"{each.direction} {each.type.name} {each.name}" for each in own)
        header = f"{self.result.name} {self.name}({listed})"
        return f"{self.attributes}{header} {self.body}"

    def call(self, machine: Machine, *arguments: Value) -> dict[str, Value]:
        """Returns the callee's variables, with its result under `return`."""
        caller = machine.variables
        names = (each.name for each in self.parameters)
        machine.variables = callee = dict(zip(names, arguments, strict=True))
        self.body.run(machine)
        machine.variables = caller
        return callee


@dataclass
class Call(Statement):
    """Declares a variable with the result of a call that may change its arguments."""

    result: Place
    function: Function
    arguments: list[Expression]

    def __str__(self) -> str:
        texts = [str(argument) for argument in self.arguments]
        owner = texts.pop(0) + "." if self.function.parameters[0].name == "this" else ""
        call = f"{owner}{self.function.name}({', '.join(texts)})"
        return f"{self.result.type.name} {self.result} = {call};"

    def run(self, machine: Machine) -> None:
        stores = {
            parameter.name: argument.locate(machine)
            for parameter, argument in zip(self.function.parameters, self.arguments, strict=True)
            if parameter.direction != "in" and isinstance(argument, Place)
        }
        callee = self.function.call(machine, *(each.evaluate(machine) for each in self.arguments))
        for name, store in stores.items():
            store(callee[name])
        self.result.locate(machine)(callee["return"])
