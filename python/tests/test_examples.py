"""Each example that trains from Python lowers its loss, and draws a picture."""

import re
import runpy
import sys
from pathlib import Path
from typing import Any

import pytest

torch = pytest.importorskip("torch")

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("neural-texture", "--steps 8"),
        ("gaussians", "--steps 20 --size 16 --splats 30"),
        ("smoke", "--steps 10 --size 24 --frames 4"),
    ],
)
def test_example_trains(
    name: str,
    flags: str,
    tmp_path: Path,
    monkeypatch: pytest.MonkeyPatch,
    capsys: pytest.CaptureFixture[str],
) -> None:
    picture = tmp_path / "picture.png"
    monkeypatch.setattr(sys, "argv", [name, *flags.split(), "--output", str(picture)])
    try:
        runpy.run_path(str(EXAMPLES / name / f"{name}.py"))
    finally:
        torch.set_default_device(None)
    before, after = map(float, re.findall(r"\d\.\d{5}", capsys.readouterr().out))
    assert after < 0.9 * before
    assert picture.read_bytes().startswith(b"\x89PNG")


def test_readme_trains() -> None:
    readme = (EXAMPLES.parent / "README.md").read_text()
    scope: dict[str, Any] = {}
    exec(readme.split("```python\n")[1].split("```")[0], scope)
    assert scope["loss"] < 0.1 * scope["photo"].square().mean()
