"""Drives shader-lsp through pygls, one request at a time, as an editor would."""

import asyncio
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

PATIENCE_SECONDS = 120
LINE_BREAK = re.compile(r"\r\n|\r|\n")

CAPABILITIES = lsp.ClientCapabilities(
    workspace=lsp.WorkspaceClientCapabilities(
        configuration=True,
        did_change_watched_files=lsp.DidChangeWatchedFilesClientCapabilities(
            dynamic_registration=True
        ),
    ),
    text_document=lsp.TextDocumentClientCapabilities(
        document_symbol=lsp.DocumentSymbolClientCapabilities(
            hierarchical_document_symbol_support=True
        )
    ),
)


def to_position(text: str, offset: int) -> lsp.Position:
    lines = LINE_BREAK.split(text[:offset])
    return lsp.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)


def to_offset(text: str, position: lsp.Position) -> int:
    """Fails unless `position` lies between two characters of a line."""
    start = [0, *(match.end() for match in LINE_BREAK.finditer(text))][position.line]
    units = LINE_BREAK.split(text[start:], maxsplit=1)[0].encode("utf-16-le")
    if 2 * position.character > len(units):
        raise ValueError(f"{position} is past the end of its line")
    return start + len(units[: 2 * position.character].decode("utf-16-le"))


def get_slice(text: str, span: lsp.Range) -> str:
    return text[to_offset(text, span.start) : to_offset(text, span.end)]


class Editor:
    def __init__(
        self,
        command: Sequence[str],
        folder: Path,
        options: object = None,
        capabilities: lsp.ClientCapabilities = CAPABILITIES,
    ) -> None:
        self.texts: dict[str, str] = {}
        self.versions: dict[str, int] = {}
        self.published: dict[str, lsp.PublishDiagnosticsParams] = {}
        self.settings: object = None
        self.loop = asyncio.new_event_loop()
        self.client = LanguageClient("editor", "1")
        self.news = asyncio.Event()

        @self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def publish(params: lsp.PublishDiagnosticsParams) -> None:
            self.published[params.uri] = params
            self.news.set()

        @self.client.feature(lsp.WORKSPACE_CONFIGURATION)
        def configure(params: lsp.ConfigurationParams) -> list[object]:
            return [self.settings if item.section == "slang" else None for item in params.items]

        @self.client.feature(lsp.CLIENT_REGISTER_CAPABILITY)
        def register(params: lsp.RegistrationParams) -> None:
            pass

        self.loop.run_until_complete(self.client.start_io(*command))
        start = lsp.InitializeParams(
            capabilities, root_uri=folder.as_uri(), initialization_options=options
        )
        self.request(lsp.INITIALIZE, start)
        self.notify(lsp.INITIALIZED, lsp.InitializedParams())

    def request(self, method: str, params: object) -> Any:
        async def ask() -> Any:
            answer = self.client.protocol.send_request_async(method, params)
            return await asyncio.wait_for(answer, PATIENCE_SECONDS)

        return self.loop.run_until_complete(ask())

    def notify(self, method: str, params: object) -> None:
        async def tell() -> None:
            self.client.protocol.notify(method, params)
            await asyncio.sleep(0)

        self.loop.run_until_complete(tell())

    def quit(self) -> None:
        if not self.client.stopped:
            self.request(lsp.SHUTDOWN, None)
            self.notify(lsp.EXIT, None)
        self.loop.run_until_complete(self.client.stop())  # type: ignore[no-untyped-call]
        self.loop.close()

    def open(self, uri: str, text: str) -> None:
        self.texts[uri], self.versions[uri] = text, 1
        self.published.pop(uri, None)
        item = lsp.TextDocumentItem(uri, "slang", 1, text)
        self.notify(lsp.TEXT_DOCUMENT_DID_OPEN, lsp.DidOpenTextDocumentParams(item))

    def close(self, uri: str) -> None:
        del self.texts[uri]
        params = lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(uri))
        self.notify(lsp.TEXT_DOCUMENT_DID_CLOSE, params)

    def replace(self, uri: str, start: int, end: int, new: str) -> None:
        """Sends the change alone, so the server must keep its own text right."""
        text = self.texts[uri]
        span = lsp.Range(to_position(text, start), to_position(text, end))
        self.texts[uri] = text[:start] + new + text[end:]
        self.versions[uri] += 1
        params = lsp.DidChangeTextDocumentParams(
            lsp.VersionedTextDocumentIdentifier(self.versions[uri], uri),
            [lsp.TextDocumentContentChangePartial(span, new)],
        )
        self.notify(lsp.TEXT_DOCUMENT_DID_CHANGE, params)

    def wait_for_diagnostics(self, uri: str) -> Sequence[lsp.Diagnostic]:
        """Those of the document's present version, which must come unasked."""
        while uri not in self.published or self.published[uri].version != self.versions[uri]:
            self.news.clear()
            self.loop.run_until_complete(asyncio.wait_for(self.news.wait(), PATIENCE_SECONDS))
        return self.published[uri].diagnostics

    def ask(self, method: str, uri: str, offset: int, **more: object) -> Any:
        """Asks the `textDocument/` request `method` about a place."""
        method = f"textDocument/{method}"
        params_type: Any = lsp.METHOD_TO_TYPES[method][2]
        place = to_position(self.texts[uri], offset)
        params = params_type(text_document=lsp.TextDocumentIdentifier(uri), position=place, **more)
        return self.request(method, params)
