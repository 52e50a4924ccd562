"""A case is a program with inputs and a question; a batch of cases is one shader."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from features import GRIDS, MEMORIES, Feature, draw_features
from generate import Program, ProgramGenerator
from model import GRID, TABLE, Machine, Unsuitable
from operators import dot

Point = Sequence[float]
Scalar = Callable[[Point], float]

PRELUDE = (Path(__file__).parent / "prelude.slang").read_text("utf-8")
# Each lane has inputs of its own, so that control flow diverges.
LANES = 2
# What each output is. A program without a grid has no more than the first eight.
OUTPUTS = ["value", "forward value", "forward derivative", "memory after reverse mode"]
OUTPUTS += ["gradient"] * 4 + ["gradient of the grid"] * 4
STEP = 1e-4
DIRECTION = (0.5, -1.0, 0.75, 0.25)

# A second-order question is a first-order one about the root's slope along `DIRECTION`.
SLOPES = {
    "forward": "return fwd_diff({0})(diffPair(x, Real4{1}), n).d;",
    "reverse": "var p = diffPair(x); bwd_diff({0})(p, n, 1); return dot(p.d, Real4{1});",
}
QUESTIONS = ["value"] * 3 + ["gradient"] * 5 + list(SLOPES)


def slope(function: Scalar, point: Point, direction: Point) -> float:
    def at(distance: float) -> float:
        return function([x + distance * d for x, d in zip(point, direction, strict=True)])

    return (at(STEP) - at(-STEP)) / (2 * STEP)


@dataclass
class Case:
    """What is asked about is the result plus the buffers' last values, weighed by `TABLE`."""

    seed: int
    question: str
    features: list[Feature]
    program: Program
    # For each lane, the four components of `x` and then `n`; and the right outputs.
    inputs: list[Point] = field(default_factory=list)
    expected: list[list[float]] = field(default_factory=list)

    @property
    def has_grid(self) -> bool:
        return not GRIDS.isdisjoint(self.features)

    @property
    def has_memory(self) -> bool:
        return not MEMORIES.isdisjoint(self.features)

    def interpret(self, inputs: Point) -> list[float]:
        """The outputs by the interpreter and finite differences, or raises `Unsuitable`."""
        root, n = self.program.functions[-1], int(inputs[4])
        base = Machine()
        root.call(base, tuple(inputs[:4]), n)

        def memory(machine: Machine) -> float:
            return dot(TABLE, machine.cells) + dot(TABLE, machine.grid) if self.has_memory else 0

        def run(point: Point) -> tuple[float, float]:
            machine = Machine(earlier=base, grid=list(point[4:] or GRID))
            return root.call(machine, tuple(point[:4]), n)["return"], memory(machine)

        def asked(point: Point) -> float:
            if self.question not in SLOPES:
                return sum(run(point))
            # To the inner derivative, the grid is constant.
            inner = slope(lambda x: run([*x, *point[4:]])[0], point[:4], DIRECTION)
            return inner + (run(point)[1] if self.has_memory else 0)

        point = [*inputs[:4], *(GRID if self.has_grid else ())]
        outputs = [asked(point)]
        if self.question != "value":
            axes = [[float(i == j) for i in range(len(point))] for j in range(len(point))]
            gradient = [slope(asked, point, axis) for axis in axes]
            tangent = dot(gradient, (DIRECTION + TABLE)[: len(point)])
            outputs += [outputs[0], tangent, memory(base), *gradient]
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
        has_grid, has_memory = self.has_grid, self.has_memory
        memory = "weighed(cells) + weighed(gridValues)" if has_memory else "0"
        tangents = "weighed(gridGradients)" if has_grid else "0"
        steps = [
            f"uint slot = {position * LANES} + lane, i = 5 * slot, o = {len(OUTPUTS)} * slot;",
            "Real4 x = Real4(inputs[i], inputs[i + 1], inputs[i + 2], inputs[i + 3]);",
            "int n = int(inputs[i + 4]);",
            "reset(0);" * has_memory,
            f"outputs[o] = {asked}(x, n) + {memory};",
        ]
        if self.question != "value":
            steps += [
                "reset(1);" * has_memory,
                f"let pair = fwd_diff({asked})(diffPair(x, Real4{DIRECTION}), n);",
                f"outputs[o + 1] = pair.p + {memory}; outputs[o + 2] = pair.d + {tangents};",
                "reset(1);" * has_memory,
                f"var p = diffPair(x); bwd_diff({asked})(p, n, 1);",
                f"outputs[o + 3] = {memory};",
                "for (int k = 0; k < 4; k++) outputs[o + 4 + k] = p.d[k];",
                "for (int k = 0; k < 4; k++) outputs[o + 8 + k] = gridGradients[own(k)];"
                * has_grid,
            ]
        lines.append(f"void check_{self.seed}(uint lane) {{")
        return "\n".join([*lines, *(f"    {step}" for step in steps if step), "}"])


def make_case(seed: int, real: str, questions: Sequence[str]) -> Case:
    """Draws programs and inputs until rounding cannot change the path that they take."""
    random = Random(seed)
    question = random.choice(questions)
    size = {"value": 10, "gradient": 7}.get(question, 4)
    features = draw_features(random, real, question in SLOPES)
    while True:
        program = ProgramGenerator(random, real == "float", features, f"_{seed}").generate(size)
        case = Case(seed, question, features, program)
        for _ in range(3 * LANES):
            inputs = [random.randint(-1500, 1500) / 1024 for _ in range(4)]
            inputs.append(random.randint(0, 9))
            try:
                case.expected.append(case.interpret(inputs))
            except Unsuitable:
                continue
            case.inputs.append(inputs)
            if len(case.inputs) == LANES:
                return case


def shader_source(cases: Sequence[Case], real: str) -> str:
    calls = "".join(f"    check_{case.seed}(lane);\n" for case in cases)
    return "\n".join(
        [
            f"import differentiable_buffer;\ntypealias Real = {real};\n{PRELUDE}",
            "StructuredBuffer<Real> inputs;\nRWStructuredBuffer<Real> outputs;\n",
            *(case.source(position) + "\n" for position, case in enumerate(cases)),
            f'[shader("compute")] [numthreads({LANES}, 1, 1)]',
            f"void main(uint lane : SV_DispatchThreadID) {{\n    base = 4 * lane;\n{calls}}}\n",
        ]
    )
