"""Makes a call a node of PyTorch's autograd graph.

With inputs x and directions u1 to uk, write F(x; u) for the kth derivative along them, and
R(x; u; s) for the gradient of s · F(x; u). With no directions, F is the call itself and R its
backward pass. Each derivative of an F or an R is a sum of others, so two nodes give every order.

A node's tensors are the inputs, then each direction, then the seeds. None stands for zeros.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch.autograd import forward_ad
from torch.utils.dlpack import from_dlpack

from . import _arrays

Tensors = Sequence[Any]


class Step(NamedTuple):
    """Which F or R a node computes. `call` is a `_core.Call`, or stands for one."""

    call: Any
    width: int
    order: int
    wanted: Sequence[bool] | None = None
    """For an R, the inputs whose gradients it gives."""

    def split(self, tensors: Tensors) -> tuple[Tensors, list[Tensors], Tensors]:
        width, end = self.width, self.width * (self.order + 1)
        directions = [tensors[width * n : width * (n + 1)] for n in range(1, self.order + 1)]
        return tensors[:width], directions, tensors[end:]

    def run(self, tensors: Tensors) -> Tensors:
        call = self.call
        inputs, directions, seeds = self.split(tensors)
        if self.wanted is not None:
            return call.reverse(inputs, directions, seeds, self.wanted)  # type: ignore[no-any-return]
        if directions:
            return call.forward(inputs, directions)  # type: ignore[no-any-return]
        inputs, written = list(inputs), call.written
        for index in written:
            inputs[index] = inputs[index].clone(memory_format=torch.contiguous_format)
        return [*call.primal(inputs), *(inputs[index] for index in written)]

    def derive(
        self,
        inputs: Tensors,
        directions: list[Tensors],
        seeds: Tensors | None = None,
        wanted: Sequence[bool] | None = None,
    ) -> Tensors:
        """Computes another F of the same call or, given seeds, an R. Empty if that is zero."""
        factors = directions if seeds is None else [*directions, seeds]
        factors = [[_none_if_zero(each) for each in factor] for factor in factors]
        if any(all(each is None for each in factor) for factor in factors):
            return ()
        if wanted is not None and not any(wanted):
            return ()
        step = Step(self.call, self.width, len(directions), wanted)
        tensors = [*inputs, *(each for factor in factors for each in factor)]
        return _apply(step, tensors) if _is_recording() else step.run(tensors)


def _is_recording() -> bool:
    return torch.is_grad_enabled() or forward_ad._current_level >= 0 or _is_transforming()


def _none_if_zero(tensor: Any) -> Any:
    """Some of PyTorch's derivatives are zeros that have no memory."""
    return None if tensor is None or tensor._is_zerotensor() else tensor


def _replace(directions: list[Tensors], position: int, *others: Tensors) -> list[Tensors]:
    return [*directions[:position], *others, *directions[position + 1 :]]


def _add(terms: list[Tensors]) -> list[Any]:
    columns = zip(*filter(None, terms), strict=True)
    present = ([each for each in column if each is not None] for column in columns)
    return [sum(column[1:], column[0]) if column else None for column in present]


class _Node(torch.autograd.Function):
    @staticmethod
    def forward(step: Step, *tensors: Any) -> tuple[Any, ...]:
        return tuple(step.run(tensors))

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: tuple[Any, ...]) -> None:
        step, *tensors = inputs
        ctx.step = step
        ctx.set_materialize_grads(False)
        ctx.save_for_backward(*tensors)
        constants = step.call.constant_results if step.order == 0 and step.wanted is None else ()
        if constants:
            ctx.mark_non_differentiable(*(output[index] for index in constants))
        if forward_ad._current_level >= 0:
            ctx.save_for_forward(*tensors)
            ctx.results = [
                None
                if each is None or index in constants
                else (each.shape, each.dtype, each.device)
                for index, each in enumerate(output)
            ]

    @staticmethod
    def backward(ctx: Any, *gradients: Any) -> tuple[Any, ...]:
        step: Step = ctx.step
        if step.order == 0 and step.wanted is None and not _is_recording():
            # Training takes this path, so it skips what follows.
            given = [*map(_none_if_zero, gradients)]
            return (
                None,
                *step.call.reverse(ctx.saved_tensors, (), given, ctx.needs_input_grad[1:]),
            )
        inputs, directions, seeds = step.split(ctx.saved_tensors)
        input_needs, direction_needs, seed_needs = step.split(ctx.needs_input_grad[1:])
        # The gradients of an F are seeds, and those of an R are one more direction.
        extra: list[Tensors] = []
        if step.wanted is None:
            seeds = gradients
        else:
            extra = [gradients]
        zeros = (None,) * step.width
        results = [None, *(step.derive(inputs, directions + extra, seeds, input_needs) or zeros)]
        for position, needs in enumerate(direction_needs):
            others = _replace(directions, position, *extra)
            results += step.derive(inputs, others, seeds, needs) or zeros
        if seed_needs:
            by_seeds = step.derive(inputs, directions + extra) if any(seed_needs) else ()
            by_seeds = by_seeds or (None,) * len(seeds)
            results += (each if n else None for each, n in zip(by_seeds, seed_needs, strict=True))
        return tuple(results)

    @staticmethod
    def jvp(ctx: Any, _: None, *tangents: Any) -> tuple[Any, ...]:
        step: Step = ctx.step
        inputs, directions, saved_seeds = step.split(ctx.saved_tensors)
        of_inputs, of_directions, of_seeds = step.split(tangents)
        for index, tangent in enumerate(of_inputs):
            if tangent is not None:
                step.call.check_tracked(index)
        seeds = None if step.wanted is None else saved_seeds
        terms = [step.derive(inputs, [*directions, of_inputs], seeds, step.wanted)]
        for position, tangent in enumerate(of_directions):
            others = _replace(directions, position, tangent)
            terms.append(step.derive(inputs, others, seeds, step.wanted))
        if seeds is not None:
            terms.append(step.derive(inputs, directions, of_seeds, step.wanted))
        # PyTorch takes no None for a differentiable result.
        return tuple(
            torch.zeros(like[0], dtype=like[1], device=like[2]) if like and each is None else each
            for each, like in zip(
                _add(terms) or [None] * len(ctx.results), ctx.results, strict=True
            )
        )

    @staticmethod
    def vmap(info: Any, axes: Sequence[int | None], step: Step, *tensors: Any) -> Any:
        """A whole array has no room for one more axis, so each item is a call of its own."""
        pairs = list(zip(tensors, axes[1:], strict=True))
        items = [
            _apply(step, [each if axis is None else each.select(axis, n) for each, axis in pairs])
            for n in range(info.batch_size)
        ]
        results = [
            None if each[0] is None else torch.stack(each) for each in zip(*items, strict=True)
        ]
        return tuple(results), tuple(None if each is None else 0 for each in results)


_is_transforming = torch._C._are_functorch_transforms_active
# `Function.apply` inspects the signature of `forward` each time, which only `torch.func` needs.
_apply_directly = super(torch.autograd.Function, _Node).apply


def _apply(step: Step, tensors: Tensors) -> Tensors:
    apply: Any = _Node.apply if _is_transforming() else _apply_directly
    results: Tensors = apply(step, *tensors)
    return results


def record(call: Any, inputs: list[Any]) -> Tensors:
    """Runs `call` as a node of the graph, and returns its outputs."""
    for index, array in enumerate(inputs):
        if not isinstance(array, torch.Tensor):
            if index in call.written:
                raise TypeError(f"PyTorch records writes to '{call.names[index]}' only in a tensor")
            inputs[index] = from_dlpack(_arrays.copy(array, None))
    step = Step(call, len(inputs), 0)
    written = call.written
    if not written:
        return _apply(step, inputs)

    # The node keeps what a written tensor held before, and gives what it holds afterwards.
    targets = [inputs[index] for index in written]
    if len(set(map(id, targets))) != len(targets):
        raise ValueError("PyTorch cannot record a call that writes a tensor through two parameters")
    for index in written:
        inputs[index] = inputs[index].clone()
    results = _apply(step, inputs)
    for target, contents in zip(targets, results[-len(written) :], strict=True):
        target.copy_(contents)
    return results[: -len(written)]
