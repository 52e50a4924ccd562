"""Expressions, which print themselves as Slang and evaluate themselves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from model import Machine, Type, Value


class Expression(Protocol):
    def __str__(self) -> str: ...
    def evaluate(self, machine: Machine) -> Value: ...


@dataclass
class Literal:
    text: str
    value: Value

    def __str__(self) -> str:
        return self.text

    def evaluate(self, machine: Machine) -> Value:
        return self.value


@dataclass
class Apply:
    """An operator or a call. `meaning` takes the machine, and then the operands' values."""

    template: str
    meaning: Callable[..., Value]
    operands: Sequence[Expression]

    def __str__(self) -> str:
        return self.template.format(*self.operands)

    def evaluate(self, machine: Machine) -> Value:
        values = [operand.evaluate(machine) for operand in self.operands]
        return machine.bounded(self.meaning(machine, *values))


@dataclass
class Choice:
    """`?:`, `&&` or `||`, which evaluate only one of their last two operands."""

    template: str
    condition: Expression
    if_true: Expression
    if_false: Expression

    def __str__(self) -> str:
        return self.template.format(self.condition, self.if_true, self.if_false)

    def evaluate(self, machine: Machine) -> Value:
        chosen = self.if_true if self.condition.evaluate(machine) else self.if_false
        return chosen.evaluate(machine)


def replaced(whole: Value, path: Sequence[int], part: Value) -> Value:
    if not path:
        return part
    index = path[0]
    return (*whole[:index], replaced(whole[index], path[1:], part), *whole[index + 1 :])


@dataclass
class Place:
    """A variable or a part of one."""

    variable: str
    type: Type
    text: str
    path: Sequence[Expression] = ()

    def __str__(self) -> str:
        return self.text

    def evaluate(self, machine: Machine) -> Value:
        value = machine.variables[self.variable]
        for step in self.path:
            value = value[step.evaluate(machine)]
        return value

    def locate(self, machine: Machine) -> Callable[[Value], None]:
        """Evaluates the indices now, and returns a function that stores there."""
        path = [step.evaluate(machine) for step in self.path]
        variables = machine.variables

        def store(value: Value) -> None:
            variables[self.variable] = replaced(variables.get(self.variable), path, value)

        return store
