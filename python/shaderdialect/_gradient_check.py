"""Compares a function's derivatives with finite differences."""

from typing import Any

import numpy as np

from . import _arrays, _core
from ._derivatives import bind, dtype_of
from ._errors import CompileError
from ._module import Function

# No one step suits every element: a long one crosses kinks, and a short one drowns in rounding.
_STEPS = {
    "float16": [2.0**-n for n in range(1, 8)],
    "float32": [2.0**-n for n in range(3, 16, 2)],
    "float64": [2.0**-n for n in range(8, 28, 3)],
}
_TOLERANCES = {"float16": 5e-2, "float32": 2e-3, "float64": 1e-6}
_DIRECTIONS = 3


class _Checker:
    """Sees all that a call gives, and leaves in the arrays that it writes, as one vector."""

    def __init__(self, call: _core.Call, inputs: list[Any]) -> None:
        self.call = call
        self.inputs = inputs
        self.random = np.random.default_rng(0)
        self.is_active = [active for _, _, active in call.outputs]
        self.is_active += [call.differentiable[index] for index in call.written]
        self.results = self.run(inputs)
        self.center = self.join(self.results)
        dtypes = [
            dtype_of(each)
            for each, active in zip(
                self.results + inputs, self.is_active + call.differentiable, strict=True
            )
            if active
        ]
        self.precision = min(dtypes, default="float32")

    def run(self, inputs: list[Any]) -> list[Any]:
        inputs = list(inputs)
        for index in self.call.written:
            inputs[index] = _arrays.copy(inputs[index], None)
        return self.call.primal(inputs) + [inputs[index] for index in self.call.written]

    def join(self, arrays: list[Any]) -> Any:
        active = (each for each, wanted in zip(arrays, self.is_active, strict=True) if wanted)
        return np.concatenate([np.zeros(0), *(_arrays.to_numpy(each).ravel() for each in active)])

    def make_like(self, model: Any, values: Any) -> Any:
        return _arrays.move_beside(model, np.array(values, dtype_of(model), order="C"))

    def draw_like(self, model: Any) -> Any:
        """Numbers that are far from zero, so that every element counts."""
        shape = tuple(model.shape)
        signs = self.random.choice([-1.0, 1.0], shape)
        return signs * self.random.integers(4, 9, shape) / 8

    def measure(self, index: int, direction: Any) -> tuple[Any, Any]:
        """The derivative of each result along `direction`, and a bound on its error."""
        start = _arrays.to_numpy(self.inputs[index]).astype(np.float64)
        epsilon = np.finfo(self.precision).eps
        slopes, bends, noises = [], [], []
        for step in _STEPS[self.precision]:
            sides = []
            for sign in (1, -1):
                moved = list(self.inputs)
                moved[index] = self.make_like(moved[index], start + sign * step * direction)
                sides.append(self.join(self.run(moved)))
            ahead, behind = sides
            slopes.append((ahead - behind) / (2 * step))
            bends.append(abs(ahead + behind - 2 * self.center) / (2 * step))
            size = np.maximum(abs(ahead), abs(behind)) + abs(slopes[-1])
            noises.append(epsilon * size / step)
        slope, bend, noise = np.array(slopes), np.array(bends), np.array(noises)
        error = np.nan_to_num(abs(np.diff(slope, axis=0)) + noise[1:], nan=np.inf, posinf=np.inf)
        # Rounding can make two short steps agree by chance, so the steps around them must too.
        error = np.maximum(error[:-1], error[1:] / 4)
        # At a kink, the two sides differ however short the step, and any slope between is right.
        kink = np.where(bend[1:-1] > 0.7 * bend[:-2], bend[1:-1], 0)
        best = np.argmin(error, axis=0)[np.newaxis]

        def pick(table: Any) -> Any:
            return np.take_along_axis(table, best, axis=0)[0]

        return pick(slope[1:-1]), 4 * pick(error) + 1.01 * pick(kink)

    def check(self, index: int) -> None:
        model = self.inputs[index]
        name = self.call.names[index]
        tolerance = _TOLERANCES[self.precision]
        start = _arrays.to_numpy(model)
        # Powers of two, so that a step is exact however large the value.
        scale = 2.0 ** np.floor(np.log2(np.nan_to_num(np.maximum(abs(start), 1), nan=1, posinf=1)))
        direction = self.draw_like(model) * scale
        expected, error = self.measure(index, direction)
        is_known = np.isfinite(expected) & np.isfinite(error)
        if expected.size and not is_known.any():
            raise AssertionError(f"the function is not finite around this value of '{name}'")
        expected, error = np.where(is_known, expected, 0), np.where(is_known, error, 0)

        tangents: list[Any] = [None] * len(self.inputs)
        tangents[index] = self.make_like(model, direction)
        try:
            forward = self.join(self.call.forward(self.inputs, [tangents]))
        except CompileError as failure:
            # A function with only a backward derivative has no forward one to check.
            if "forward" not in str(failure).lower():
                raise
        else:
            typical = np.median(abs(expected)) if expected.size else 0
            bound = error + tolerance * (abs(expected) + typical)
            for wrong in np.flatnonzero(is_known & ~(abs(forward - expected) <= bound))[:1]:
                _fail("forward", name, forward[wrong], expected[wrong])
            # It agrees with finite differences, and is more precise than they are.
            expected, error = np.where(is_known, forward, 0), np.zeros_like(error)
        try:
            self.check_reverse(index, direction, expected, error, is_known)
        except CompileError as failure:
            if "not backward differentiable" not in str(failure):
                raise

    def check_reverse(
        self, index: int, direction: Any, expected: Any, error: Any, is_known: Any
    ) -> None:
        seeds: list[Any] = []
        first = 0
        for result, active in zip(self.results, self.is_active, strict=True):
            if not active:
                seeds.append(None)
                continue
            seed = self.draw_like(result)
            mask = is_known[first : first + seed.size].reshape(seed.shape)
            seeds.append(self.make_like(result, seed * mask))
            first += seed.size
        wanted = [each == index for each in range(len(self.inputs))]
        gradient = _arrays.to_numpy(self.call.reverse(self.inputs, [], seeds, wanted)[index])
        terms = gradient * direction
        if not is_known.all():
            terms = np.where(np.isfinite(terms), terms, 0)
        weights = self.join(seeds)
        wanted_terms = weights * expected
        size = np.linalg.norm(wanted_terms) + np.linalg.norm(terms.ravel())
        bound = np.linalg.norm(weights * error) + _TOLERANCES[self.precision] * size
        if not abs(terms.sum() - wanted_terms.sum()) <= bound < np.inf:
            _fail("reverse", self.call.names[index], terms.sum(), wanted_terms.sum())


def _fail(mode: str, name: str, actual: float, expected: float) -> None:
    raise AssertionError(
        f"the {mode} derivative with respect to '{name}' is wrong: along a random direction it is "
        f"{actual:.6g}, and finite differences give {expected:.6g}"
    )


def check_gradient(function: Function, /, *arguments: Any, **keywords: Any) -> None:
    """Compares both modes with finite differences, along random directions and seeds.

    Raises AssertionError, which names the parameter. No argument is changed.
    """
    call, inputs = bind(function, arguments, keywords)
    with np.errstate(all="ignore"):
        checker = _Checker(call, inputs)
        if not any(call.differentiable) or not any(checker.is_active):
            raise TypeError(f"no derivative passes through this call of '{function.__name__}'")
        for index in np.flatnonzero(call.differentiable):
            for _ in range(_DIRECTIONS):
                checker.check(int(index))
