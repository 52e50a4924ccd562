"""Each example that trains from Python lowers its loss, and draws a picture."""

import re
import runpy
import sys
from pathlib import Path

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
    monkeypatch.setattr(sys, "argv", ["train.py", *flags.split(), "--output", str(picture)])
    try:
        runpy.run_path(str(EXAMPLES / name / "train.py"))
    finally:
        torch.set_default_device(None)
    before, after = map(float, re.findall(r"\d\.\d{5}", capsys.readouterr().out))
    assert after < 0.9 * before
    assert picture.read_bytes().startswith(b"\x89PNG")
