#!/usr/bin/env python3
"""Times a perceptron of halves, forward and backward, beside PyTorch.

Run it as `./dev python bench/perceptron.py`. The run fails unless the gradients agree.
"""

import argparse
import functools
import itertools
import sys
from collections.abc import Callable
from pathlib import Path

import torch
from python_calls import microseconds

import shaderdialect as sd

WIDTHS = [32, 64, 64, 64, 16]
TOLERANCE = 0.05

Network = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]


def run_in_torch(parameters: torch.Tensor, x: torch.Tensor) -> torch.Tensor:
    rest = parameters.half()
    for layer, (inputs, outputs) in enumerate(itertools.pairwise(WIDTHS)):
        count = inputs * outputs
        weight, bias = rest[:count].view(outputs, inputs), rest[count : count + outputs]
        x = torch.nn.functional.linear(x.relu() if layer else x, weight, bias)
        rest = rest[count + outputs :]
    return x


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--inputs", type=int, default=1 << 20)
    options = parser.parse_args()

    torch.manual_seed(0)
    count = sum((inputs + 1) * outputs for inputs, outputs in itertools.pairwise(WIDTHS))
    parameters = (0.15 * torch.randn(count, device=options.device)).requires_grad_()
    x = torch.randn(options.inputs, WIDTHS[0], device=options.device).half()
    # Small enough that the sums stay within a half's range.
    seed = torch.rand(options.inputs, WIDTHS[-1], device=options.device).half() / 1024

    def differentiate(network: Network) -> torch.Tensor:
        return torch.autograd.grad(network(parameters, x), parameters, seed)[0]

    networks: dict[str, Network] = {
        "Ours": sd.load(Path(__file__).with_suffix(".slang")).network,
        "PyTorch": run_in_torch,
        "torch.compile": torch.compile(run_in_torch),
    }
    wanted = differentiate(run_in_torch)
    print("| | ms |\n|---|--:|")
    for name, network in networks.items():
        error = (differentiate(network) - wanted).norm() / wanted.norm()
        if not error <= TOLERANCE:
            sys.exit(f"error: the gradient of {name} is off by {error:.2g}")
        (time,) = microseconds([functools.partial(differentiate, network)], options.device)
        print(f"| {name} | {time / 1000:.2f} |", flush=True)


if __name__ == "__main__":
    main()
