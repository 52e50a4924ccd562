"""Modules: their options, their diagnostics, their names and their cache."""

from pathlib import Path
from typing import Any

import pytest

import shaderdialect as sd


def test_defines_and_include_paths(tmp_path: Path) -> None:
    (tmp_path / "library").mkdir()
    (tmp_path / "library/offset.slang").write_text("float offset() { return 0.5; }")
    (tmp_path / "main.slang").write_text("import offset; float f() { return SCALE + offset(); }")
    module = sd.load(tmp_path / "main.slang", {"SCALE": 3}, [tmp_path / "library"])
    assert module.f() == 3.5
    assert module.offset() == 0.5


def test_an_edited_import_is_never_stale(tmp_path: Path) -> None:
    main, part = tmp_path / "main.slang", tmp_path / "part.slang"
    main.write_text("import part; int f(int x) { return x + amount; }")
    part.write_text("static const int amount = 1;")
    old = sd.load(main)
    assert old.f(10) == 11
    part.write_text("static const int amount = 2;")
    assert sd.load(main).f(10) == 12
    part.unlink()
    assert list(old.f([10, 20])) == [11, 21]


def test_a_failed_compile_gives_the_diagnostics(tmp_path: Path) -> None:
    with pytest.raises(sd.CompileError, match=r"<string>:1:20: error.*'y'"):
        sd.loads("float f() { return y; }")
    with pytest.raises(sd.CompileError, match="missing.slang"):
        sd.load(tmp_path / "missing.slang")
    with pytest.raises(sd.CompileError, match="-nonsense"):
        sd.loads("", flags=["-nonsense"])
    with pytest.raises(sd.CompileError, match="recurs"):
        sd.loads("int f(int x) { return x ? f(x - 1) : 0; }").f(1)


def test_a_warning_is_given_once() -> None:
    source = "int f(float x) { return x; }"
    with pytest.warns(sd.CompileWarning, match="30081") as warnings:
        assert sd.loads(source).f(2.5) == 2
    assert [warning.filename for warning in warnings] == [__file__]
    with pytest.raises(sd.CompileError):
        sd.loads(source, flags=["-warnings-as-errors", "all"])


def test_the_manuals_example() -> None:
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text()
    scope: dict[str, Any] = {}
    exec(manual.split("```python\n")[1].split("```")[0], scope)
    assert list(scope["by_light"]) == [0, 0, 3 * 64 * 64]


def test_other_names() -> None:
    module = sd.loads("""
        namespace colour { float grey(float x) { return x / 2; } }
        struct Layer<let N : int> {
          float weights[N];
          float apply(float x) { return weights[N - 1] * x; }
          static int width() { return N; }
          [mutating] void scale(float by) { weights[0] *= by; }
        }
        int size<T>() { return sizeof(T); }
        int bind() { return 7; }""")
    assert module["colour::grey"](3) == module["colour.grey"](3) == 1.5
    assert module["Layer<3>.apply"]({"weights": [1, 2, 3]}, 2) == 6
    assert module["Layer<5>.width"]() == 5
    assert module["Layer<1>.scale"]({"weights": [2]}, 4)[0]["weights"] == [8]
    assert module["size<vector<half, 3>>"]() == 6
    assert module["bind"]() == 7
    assert repr(module["colour.grey"]) == "<Slang function float colour.grey(float x)>"
    for _ in range(2):
        with pytest.raises(KeyError, match="aply"):
            module["Layer<3>.aply"]
    assert not hasattr(module, "absent")
