"""Shrinks a failing case, one change at a time, for as long as it still fails."""

import re
from collections.abc import Callable
from typing import Any

from cases import Case
from expressions import Apply, Expression, Literal
from model import Unsuitable
from statements import Assign, Block, Call, Function, Jump, Statement


class Reducer:
    def __init__(self, case: Case, fails: Callable[[], bool]) -> None:
        self.case = case
        self.fails = fails

    def mentions(self, name: object) -> int:
        return len(re.findall(rf"\b{name}\b", self.case.source(0)))

    def attempt(self, node: object, attribute: str, replacement: Any) -> bool:
        """Keeps the change if the case still fails with it."""
        case = self.case
        original, expected = getattr(node, attribute), case.expected
        setattr(node, attribute, replacement)
        try:
            case.expected = [case.interpret(inputs) for inputs in case.inputs]
            if self.fails():
                return True
        except Unsuitable:
            pass
        setattr(node, attribute, original)
        case.expected = expected
        return False

    def is_needed(self, statement: Statement) -> bool:
        if isinstance(statement, Call):
            return self.mentions(statement.result) > 1
        if isinstance(statement, Assign) and statement.declares:
            return self.mentions(statement.place) > 1
        return False

    def reduce_sum(self, total: Expression | None) -> None:
        """Drops terms of the sums that keep most variables alive."""
        while isinstance(total, Apply) and total.template == "{} + {} / 2":
            self.attempt(total, "operands", [total.operands[0], Literal("0", 0.0)])
            total = total.operands[0]

    def reduce_block(self, block: Block, removable: list[Statement]) -> None:
        for statement in reversed(removable):
            others = [each for each in block.statements if each is not statement]
            if not self.is_needed(statement) and self.attempt(block, "statements", others):
                continue
            if isinstance(statement, Jump):
                self.reduce_sum(statement.result)
            elif isinstance(statement, Assign):
                self.reduce_sum(statement.value)
            for inner in statement.blocks():
                self.reduce_block(inner, inner.statements)

    def reduce_function(self, function: Function) -> None:
        # The first statements define the `out` parameters, and the last one returns.
        *statements, last = function.body.statements
        assert isinstance(last, Jump)
        self.reduce_sum(last.result)
        outputs = sum(parameter.direction == "out" for parameter in function.parameters)
        self.reduce_block(function.body, statements[outputs:])

    def run(self) -> None:
        program = self.case.program
        for function in reversed(program.all_functions()):
            others = [each for each in program.functions if each is not function]
            if self.mentions(function.name) > 1 or not self.attempt(program, "functions", others):
                self.reduce_function(function)
