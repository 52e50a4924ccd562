"""A project folder with a server on it. In a shader, `$` marks the cursor."""

from pathlib import Path
from urllib.parse import unquote, urlparse

import pytest
from editor import Editor, get_slice, to_offset
from lsprotocol import types as lsp


class Project(Editor):
    def __init__(self, folder, flags=(), **options):
        super().__init__(["shader-lsp", *flags], folder, **options)
        self.folder = folder

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path.as_uri()

    def edit(self, text, name="main.slang"):
        """Opens `text`, which is not saved, and remembers its cursor."""
        self.uri, self.cursor = (self.folder / name).as_uri(), text.find("$")
        self.open(self.uri, text.replace("$", "", 1))
        return self.uri

    def at_cursor(self, method, text=None, **more):
        if text is not None:
            self.edit(text)
        return self.ask(method, self.uri, self.cursor, **more)

    def read(self, uri):
        if uri in self.texts:
            return self.texts[uri]
        return Path(unquote(urlparse(uri).path)).read_bytes().decode("utf-8-sig", "replace")

    def describe(self, uri, span):
        """`file:line:text`, with lines from one."""
        return f"{Path(unquote(uri)).name}:{span.start.line + 1}:{get_slice(self.read(uri), span)}"

    def symbols(self, uri):
        params = lsp.DocumentSymbolParams(lsp.TextDocumentIdentifier(uri))
        return self.request(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL, params)

    def diagnostics(self, uri=None):
        uri = uri or self.uri
        # The first round trip lets the server ask for settings, and it
        # publishes before it answers.
        self.symbols(uri)
        self.symbols(uri)
        return self.wait_for_diagnostics(uri)

    def problems(self, uri=None):
        uri = uri or self.uri
        return [self.describe(uri, problem.range) for problem in self.diagnostics(uri)]

    def apply(self, edit):
        """The text of each file after `edit`, by its name."""
        results = {}
        for uri, changes in edit.changes.items():
            text = before = self.read(uri)
            for change in sorted(changes, key=lambda change: change.range.start, reverse=True):
                start, end = (to_offset(before, p) for p in (change.range.start, change.range.end))
                text = text[:start] + change.new_text + text[end:]
            results[Path(uri).name] = text
        return results


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    folder = tmp_path / "my prøject"
    folder.mkdir()
    started = []

    def start_server(**options):
        started.append(Project(folder, **options))
        return started[-1]

    yield start_server
    for project in started:
        project.quit()


@pytest.fixture
def project(start):
    return start()
