"""Fits 3D Gaussian splats to views of a scene, and draws them from a view that they never saw."""

import argparse
from pathlib import Path

import torch
from PIL import Image
from tqdm import trange

import shaderdialect as sd

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--splats", type=int, default=300)
parser.add_argument("--size", type=int, default=96)
parser.add_argument("--steps", type=int, default=600)
parser.add_argument("--output", default="gaussians.png")
options = parser.parse_args()
torch.set_default_device("cuda" if torch.cuda.is_available() else "cpu")
torch.manual_seed(0)

shader = sd.load(Path(__file__).parent / "gaussians.slang")
size, count = options.size, options.splats
pixels = sd.grid((size, size))
cameras = shader.orbit(torch.arange(25) * (2 * torch.pi / 25))
photos = shader.photograph(pixels, size, cameras[:, None, None])

positions = (0.45 * torch.randn(count, 3)).clamp(-1, 1).requires_grad_()
shapes = (0.06 * torch.eye(3)).repeat(count, 1, 1).requires_grad_()
colors = torch.randn(count, 4).sub(torch.tensor([0, 0, 0, 1])).requires_grad_()
rates = [(positions, 0.015), (shapes, 0.003), (colors, 0.1)]
optimizer = torch.optim.Adam([{"params": [each], "lr": rate} for each, rate in rates])
schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, options.steps)


def render(camera: torch.Tensor) -> torch.Tensor:
    splats = shader.project(positions, shapes, camera)
    order = splats["depth"].argsort()
    centers, conics = splats["center"][order], splats["conic"][order]
    image: torch.Tensor = shader.blend(pixels, size, centers, conics, colors[order].sigmoid())
    return image


start = render(cameras[0])
for step in (progress := trange(options.steps)):
    view = 1 + step * 7 % 24
    loss = (render(cameras[view]) - photos[view]).square().mean()
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    schedule.step()
    progress.set_postfix(loss=f"{loss.item():.5f}", refresh=False)

result = render(cameras[0])
row = torch.cat([start, result, photos[0]], dim=1).detach().clamp(0, 1)
Image.fromarray((255 * row).round().byte().cpu().numpy()).save(options.output)
before, after = ((each - photos[0]).square().mean().item() for each in (start, result))
print(f"The loss fell from {before:.5f} to {after:.5f}. Start, result and target: {options.output}")
