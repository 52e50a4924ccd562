"""Fits two small grids of features, and a network that decodes them, to a picture."""

import argparse
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from tqdm import trange

import shaderdialect as sd

here = Path(__file__).parent
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--picture", default=here.parent / "splats/target.png")
parser.add_argument("--steps", type=int, default=300)
parser.add_argument("--output", default="neural-texture.png")
options = parser.parse_args()
torch.set_default_device("cuda" if torch.cuda.is_available() else "cpu")
torch.manual_seed(0)

shader = sd.load(here / "neural-texture.slang")
target = torch.tensor(np.array(Image.open(options.picture).convert("RGB"))) / 255
height, width, _ = target.shape
centers = [(torch.arange(size) + 0.5) / size for size in (height, width)]
uv = torch.stack(torch.meshgrid(centers, indexing="ij"), dim=-1)

grids = [(0.1 * torch.randn(height // n, width // n, 4)).requires_grad_() for n in (16, 4)]
layers = torch.nn.ModuleList([torch.nn.Linear(8, 12), torch.nn.Linear(12, 3)])
optimizer = torch.optim.Adam([*grids, *layers.parameters()], lr=0.03)

start = shader.decode(uv, *grids, *layers)
for _ in (progress := trange(options.steps)):
    loss = (shader.decode(uv, *grids, *layers) - target).square().mean()
    optimizer.zero_grad()
    loss.backward()
    optimizer.step()
    progress.set_postfix(loss=f"{loss.item():.5f}", refresh=False)

result = shader.decode(uv, *grids, *layers)
row = torch.cat([start, result, target], dim=1).detach()
Image.fromarray((255 * row).round().byte().cpu().numpy()).save(options.output)
before, after = ((each - target).square().mean().item() for each in (start, result))
print(f"The loss fell from {before:.5f} to {after:.5f}. Start, result and target: {options.output}")
