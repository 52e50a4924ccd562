"""Finds the forces that blow a puff of smoke into a star, through hundreds of chained kernels."""

import argparse
from pathlib import Path

import torch
from PIL import Image
from tqdm import trange

import shaderdialect as sd

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--size", type=int, default=96)
parser.add_argument("--frames", type=int, default=20)
parser.add_argument("--steps", type=int, default=80)
parser.add_argument("--output", default="smoke.png")
options = parser.parse_args()
torch.set_default_device("cuda" if torch.cuda.is_available() else "cpu")

fluid = sd.load(Path(__file__).parent / "smoke.slang")
size = options.size
cells = sd.grid((size, size))
y, x = torch.meshgrid([torch.linspace(-1, 1, size)] * 2, indexing="ij")
puff = torch.sigmoid(40 * (0.5 - torch.hypot(x, y - 0.2)))
target = torch.sigmoid(40 * (0.5 + 0.2 * torch.cos(5 * torch.atan2(x, -y)) - torch.hypot(x, y)))

forces = torch.zeros(16, 16, 2, requires_grad=True)
optimizer = torch.optim.Adam([forces], lr=0.0002 * size * 20 / options.frames)


def simulate() -> torch.Tensor:
    """Autograd keeps the graph of all these calls, and runs their derivatives in reverse."""
    force = fluid.stretch(cells, size, forces)
    smoke, velocity, pressure = puff, torch.zeros(size, size, 2), torch.zeros(size, size)
    for _ in range(options.frames):
        velocity = fluid["advect<float2>"](cells, velocity, velocity) + force
        divergence = fluid.divergence(cells, velocity)
        for _ in range(6):
            pressure = fluid.relax(cells, pressure, divergence)
        velocity = fluid.subtractGradient(cells, pressure, velocity)
        smoke = fluid.advect(cells, smoke, velocity)
    return smoke


for _ in (progress := trange(options.steps)):
    loss = (simulate() - target).square().mean()
    optimizer.zero_grad()
    loss.backward()  # type: ignore[no-untyped-call]
    optimizer.step()
    progress.set_postfix(loss=f"{loss.item():.5f}", refresh=False)

result = simulate()
row = torch.cat([puff, result, target], dim=1).detach().clamp(0, 1)
Image.fromarray((255 * row).round().byte().cpu().numpy()).save(options.output)
before, after = ((each - target).square().mean().item() for each in (puff, result))
print(f"The loss fell from {before:.5f} to {after:.5f}. Start, result and target: {options.output}")
