import json

import pytest
from lsprotocol import types as lsp


def test_follow_each_edit(project):
    text = "int f() { return missing; }"
    uri = project.edit(text)
    [problem] = project.wait_for_diagnostics(uri)
    assert (problem.message, problem.code) == ("'missing' is not declared", "E30015")
    assert problem.severity == lsp.DiagnosticSeverity.Error
    assert project.describe(uri, problem.range) == "main.slang:1:missing"
    project.replace(uri, text.index("missing"), text.index(";"), "1")
    assert not project.wait_for_diagnostics(uri)


def test_a_syntax_error_hides_no_other(project):
    project.edit("void f() {\n  int a = 1\n  int b = ;\n  a = b + absent;\n}")
    assert project.problems() == ["main.slang:3:int", "main.slang:3:;", "main.slang:4:absent"]


def test_dataflow_warning(project):
    project.edit("int f() {\n  int a;\n  return a;\n}")
    [problem] = project.diagnostics()
    assert problem.severity == lsp.DiagnosticSeverity.Warning
    assert problem.range.start.line == 2


def test_notes_are_related(project):
    project.write("lib.slang", "void take(int a) {}")
    project.edit("import lib;\nvoid f() { take(); }")
    [problem] = project.diagnostics()
    [note] = problem.related_information
    assert project.describe(note.location.uri, note.location.range) == "lib.slang:1:take"


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_positions(project, mark, newline):
    text = mark + newline.join(["/* 😀é */ int größe = один;", "\t/* 漢😀 */ int 𝑥 = 𝑦;"])
    uri = project.edit(text)
    assert project.problems() == ["main.slang:1:один", "main.slang:2:𝑦"]
    at = text.index("𝑦")
    project.replace(uri, at, at + 1, f"/*😀*/{newline} größe + 𝑧𝑧")
    assert project.problems() == ["main.slang:1:один", "main.slang:3:𝑧𝑧"]
    [target] = project.ask("definition", uri, project.texts[uri].rindex("größe") + 3)
    assert project.describe(uri, target.range) == "main.slang:1:größe"


def test_line_directives_move_nothing(project):
    project.edit('#line 100 "other.slang"\nint f() { int a; return a; }')
    assert [problem.range.start.line for problem in project.diagnostics()] == [1]


def test_positions_outside_the_text(project):
    uri = project.edit("static int a;\n")
    document = lsp.TextDocumentIdentifier(uri)
    for place in lsp.Position(0, 999), lsp.Position(99, 0):
        assert project.request("textDocument/hover", lsp.HoverParams(document, place)) is None


def test_files_that_are_not_utf8(project):
    project.write("lib.slang", b"\xef\xbb\xbf/* caf\xe9 */ static int a; // \xff\n#error \xfe")
    project.edit("import lib;\nint f() { return $a; }")
    assert project.problems() == ["main.slang:1:lib"]
    [target] = project.at_cursor("definition")
    assert project.describe(target.uri, target.range) == "lib.slang:1:a"
    assert "\ufffd" in project.at_cursor("hover").contents.value


def test_unsaved_imports_are_what_is_checked(project):
    project.write("lib.slang", "int old() { return 1; }")
    main = project.edit("import lib;\nint f() { return fresh(); }")
    assert project.problems(main) == ["main.slang:2:fresh"]
    lib = project.edit("int fresh() { return 1; }", "lib.slang")
    assert project.problems(main) == []
    project.close(lib)
    assert project.problems(main) == ["main.slang:2:fresh"]
    assert not project.published[lib].diagnostics


def test_an_import_that_was_never_saved(project):
    main = project.edit("import lib;\nint f() { return g(); }")
    assert project.problems(main) == ["main.slang:1:lib"]
    project.edit("int g() { return 1; }", "lib.slang")
    assert project.problems(main) == []


def test_a_buffer_without_a_file(project):
    project.write("lib.slang", "int g() { return 1; }")
    project.open("untitled:Untitled-1", "import lib;\nint f() { return g() + h; }")
    assert project.problems("untitled:Untitled-1") == ["untitled:Untitled-1:2:h"]


def test_a_change_on_disk(project):
    lib = project.write("lib.slang", "static int a = 1;")
    project.edit("import lib;\nint f() { return a; }")
    assert project.problems() == []
    project.write("lib.slang", "")
    change = lsp.DidChangeWatchedFilesParams([lsp.FileEvent(lib, lsp.FileChangeType.Changed)])
    project.notify(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, change)
    assert project.problems() == ["main.slang:2:a"]


def test_an_error_in_an_import_is_shown_at_the_import(project):
    project.write("outer.slang", "import inner;")
    project.write("inner.slang", "First a; Second b;")
    project.edit("\nimport outer;")
    [problem] = project.diagnostics()
    assert project.problems() == ["main.slang:2:outer"]
    assert problem.message == "in inner.slang: 'First' is not declared"


def test_parts_and_headers_are_checked_where_they_are_included(project):
    project.write("scene.slang", "module scene;\n__include parts.light_list;\nstruct Light {}")
    project.write("parts/light-list.slang", 'implementing scene;\n#include "power.slangh"')
    project.write("parts/power.slangh", "")
    project.edit("static Light first;\nstatic Lamp second;", "parts/power.slangh")
    assert project.problems() == ["power.slangh:2:Lamp"]
    project.edit("implementing scene;\nstatic Light only;", "parts/light-list.slang")
    assert project.problems() == []


NEEDS_SETTINGS = "import lib;\nstatic const int size = SIZE + one;"
SETTINGS = {"additionalSearchPaths": ["include"], "predefinedMacros": ["SIZE=4"]}


def open_with_settings(project, name="main.slang"):
    project.write("include/lib.slang", "static const int one = 1;")
    return project.edit(NEEDS_SETTINGS, name)


def test_project_file(project):
    settings = {f"slang.{key}": value for key, value in SETTINGS.items()}
    project.write("slangdconfig.json", json.dumps(settings))
    open_with_settings(project, "deep/down/main.slang")
    assert project.problems() == []


@pytest.mark.parametrize(
    "options",
    [
        {"options": SETTINGS},
        {"options": {"slang": {"arguments": ["-I${workspaceFolder}/include", "-DSIZE=4"]}}},
        {"flags": ["-I", "include", "-DSIZE=4"]},
    ],
)
def test_settings_at_the_start(start, options):
    project = start(**options)
    open_with_settings(project)
    assert project.problems() == []


@pytest.mark.parametrize("sent", [None, {"slang": SETTINGS}])
def test_settings_that_change(project, sent):
    open_with_settings(project)
    assert project.problems() == ["main.slang:1:lib"]
    project.settings = None if sent else SETTINGS
    project.notify(lsp.WORKSPACE_DID_CHANGE_CONFIGURATION, lsp.DidChangeConfigurationParams(sent))
    assert project.problems() == []


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("{", "Expected object key"),
        ('{"slang.predefinedMacros": 1}', "must be a list of strings"),
        ('{"slang.arguments": ["-frobnicate"]}', "unsupported option '-frobnicate'"),
    ],
)
def test_faulty_settings(project, text, complaint):
    project.write("slangdconfig.json", text)
    project.edit("Missing a;")
    first, second = project.diagnostics()
    assert "slangdconfig.json" in first.message and complaint in first.message
    assert "'Missing'" in second.message
