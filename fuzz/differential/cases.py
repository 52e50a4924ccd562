"""A case is a program with inputs and a question; a batch of cases is one shader."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from generate import Program, ProgramGenerator
from model import Machine, Unsuitable
from operators import PRELUDE, dot

Point = Sequence[float]
Scalar = Callable[[Point], float]

# Each lane has inputs of its own, so that control flow diverges.
LANES = 2
# The value, the forward derivative and its value, and the gradient.
OUTPUTS = 7
STEP = 1e-4
DIRECTION = (0.5, -1.0, 0.75, 0.25)
AXES = [[float(row == column) for column in range(4)] for row in range(4)]

# A second-order question is a first-order one about the root's slope along `DIRECTION`.
SLOPES = {
    "forward": "return fwd_diff({0})(diffPair(x, Real4{1}), n).d;",
    "reverse": "var p = diffPair(x); bwd_diff({0})(p, n, 1); return dot(p.d, Real4{1});",
}
QUESTIONS = ["value"] * 3 + ["gradient"] * 5 + list(SLOPES)


def slope(function: Scalar, direction: Point) -> Scalar:
    def at(point: Point, distance: float) -> float:
        return function([x + distance * d for x, d in zip(point, direction, strict=True)])

    return lambda point: (at(point, STEP) - at(point, -STEP)) / (2 * STEP)


@dataclass
class Case:
    seed: int
    question: str
    program: Program
    # For each lane, the four components of `x` and then `n`.
    inputs: list[Point]

    def expected(self, lane: int) -> list[float]:
        """The outputs by the interpreter and finite differences, or raises `Unsuitable`."""
        root = self.program.functions[-1]
        point, n = self.inputs[lane][:4], int(self.inputs[lane][4])
        base = Machine()
        root.call(base, tuple(point), n)

        def value(near: Point) -> float:
            return float(root.call(Machine(earlier=base), tuple(near), n)["return"])

        function = slope(value, DIRECTION) if self.question in SLOPES else value
        outputs = [function(point)]
        if self.question != "value":
            gradient = [slope(function, axis)(point) for axis in AXES]
            outputs += [outputs[0], dot(gradient, DIRECTION), *gradient]
        if max(map(abs, outputs)) > 100:
            raise Unsuitable
        return outputs

    def source(self, position: int) -> str:
        """The program, and a function that writes its outputs as the batch's nth case."""
        asked = self.program.functions[-1].name
        lines = [str(self.program)]
        if self.question in SLOPES:
            body = SLOPES[self.question].format(asked, DIRECTION)
            asked = f"slope_{self.seed}"
            lines.append(f"[Differentiable] Real {asked}(Real4 x, int n) {{ {body} }}")
        lines += [
            f"void check_{self.seed}(uint lane) {{",
            f"    uint slot = {position * LANES} + lane, i = 5 * slot, o = {OUTPUTS} * slot;",
            "    Real4 x = Real4(inputs[i], inputs[i + 1], inputs[i + 2], inputs[i + 3]);",
            "    int n = int(inputs[i + 4]);",
            f"    outputs[o] = {asked}(x, n);",
        ]
        if self.question != "value":
            lines += [
                f"    let pair = fwd_diff({asked})(diffPair(x, Real4{DIRECTION}), n);",
                "    outputs[o + 1] = pair.p; outputs[o + 2] = pair.d;",
                f"    var p = diffPair(x); bwd_diff({asked})(p, n, 1);",
                "    for (int k = 0; k < 4; k++) outputs[o + 3 + k] = p.d[k];",
            ]
        return "\n".join([*lines, "}"])


def make_case(seed: int, real: str, questions: Sequence[str]) -> Case:
    """Draws programs and inputs until rounding cannot change the path that they take."""
    random = Random(seed)
    question = random.choice(questions)
    size = {"value": 10, "gradient": 7}.get(question, 4)
    while True:
        program = ProgramGenerator(random, real == "float", f"_{seed}").generate(size)
        case = Case(seed, question, program, [])
        for _ in range(3 * LANES):
            point = [random.randint(-1500, 1500) / 1024 for _ in range(4)]
            case.inputs.append([*point, random.randint(0, 9)])
            try:
                case.expected(-1)
            except Unsuitable:
                case.inputs.pop()
            if len(case.inputs) == LANES:
                return case


def shader_source(cases: Sequence[Case], real: str) -> str:
    calls = "".join(f"    check_{case.seed}(lane);\n" for case in cases)
    return "\n".join(
        [
            f"typealias Real = {real};\n{PRELUDE}",
            "StructuredBuffer<Real> inputs;\nRWStructuredBuffer<Real> outputs;\n",
            *(case.source(position) + "\n" for position, case in enumerate(cases)),
            f'[shader("compute")] [numthreads({LANES}, 1, 1)]',
            f"void main(uint lane : SV_DispatchThreadID) {{\n{calls}}}\n",
        ]
    )
