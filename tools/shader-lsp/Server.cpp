// Answers messages one at a time, on one thread.
//
// An edit only records the text. Documents are checked when no message is
// waiting, so that a burst of keystrokes costs one check.

#include "Server.h"

#include "Features/Features.h"

#include "llvm/Support/LSP/Transport.h"

#include <poll.h>
#include <unistd.h>

namespace shader::server {

namespace {
/// Standard input, which calls `work` while nothing waits there, until that
/// returns false.
class IdleInput final : public lsp::JSONTransportInput {
public:
  explicit IdleInput(std::function<bool()> work) : work(std::move(work)) {
    // `poll` cannot see into a buffer.
    setvbuf(stdin, nullptr, _IONBF, 0);
  }

  bool hasError() const override { return input.hasError(); }
  bool isEndOfInput() const override { return input.isEndOfInput(); }
  llvm::LogicalResult readDelimitedMessage(std::string &message) override {
    return input.readDelimitedMessage(message);
  }
  llvm::LogicalResult readStandardMessage(std::string &message) override {
    pollfd waiting{.fd = STDIN_FILENO, .events = POLLIN};
    while (poll(&waiting, 1, /*timeout=*/0) == 0 && work())
      continue;
    return input.readStandardMessage(message);
  }

private:
  lsp::JSONTransportInputOverFile input{stdin};
  std::function<bool()> work;
};

class Server {
public:
  explicit Server(std::vector<std::string> flags);
  bool run();

private:
  using Reply = lsp::Callback<json::Value>;
  template <typename Params>
  using Feature = Answer (*)(Workspace &, Document &, const Params &);
  enum class Stage : uint8_t { Starting, Running, ShutDown };

  void initialize(const InitializeParams &params, Reply reply);
  void initialized(const lsp::NoParams &);
  void shutDown(const lsp::NoParams &, Reply reply);
  void askForSettings();
  void setSettings(const ConfigurationParams &params);
  void settingsChanged(const ConfigurationParams &params);
  void filesChanged(const lsp::NoParams &) { workspace.invalidateAll(); }
  void opened(const TextParams &params);
  void changed(const TextParams &params);
  void closed(const DocumentParams &params);
  void listSymbols(const DocumentParams &params, Reply reply);
  template <typename Params, Feature<Params> Function, bool IsUrgent = false>
  void answer(const Params &params, Reply reply);

  void publish(Document &document);
  bool publishNext();

  Workspace workspace;
  InitializeParams editor;
  Stage stage = Stage::Starting;
  /// The path of the document that is checked first.
  std::string lastEdited;
  int64_t lastRequest = 0;
  lsp::JSONTransport transport{
      std::make_unique<IdleInput>([this] { return publishNext(); }),
      llvm::outs()};
  lsp::MessageHandler handler{transport};
};
} // namespace

Server::Server(std::vector<std::string> flags) {
  workspace.settings.flags = std::move(flags);
  handler.method("initialize", this, &Server::initialize);
  handler.notification("initialized", this, &Server::initialized);
  handler.method("shutdown", this, &Server::shutDown);

  handler.notification("workspace/didChangeConfiguration", this,
                       &Server::settingsChanged);
  handler.notification("workspace/didChangeWatchedFiles", this,
                       &Server::filesChanged);
  handler.notification("textDocument/didOpen", this, &Server::opened);
  handler.notification("textDocument/didChange", this, &Server::changed);
  handler.notification("textDocument/didSave", this, &Server::filesChanged);
  handler.notification("textDocument/didClose", this, &Server::closed);

  handler.method("textDocument/hover", this,
                 &Server::answer<PositionParams, hover>);
  handler.method("textDocument/definition", this,
                 &Server::answer<PositionParams, findDefinition>);
  handler.method("textDocument/references", this,
                 &Server::answer<ReferenceParams, findReferences>);
  handler.method("textDocument/documentHighlight", this,
                 &Server::answer<PositionParams, highlight>);
  handler.method("textDocument/prepareRename", this,
                 &Server::answer<PositionParams, prepareRename>);
  handler.method("textDocument/rename", this,
                 &Server::answer<RenameParams, renameSymbol>);
  handler.method("textDocument/codeAction", this,
                 &Server::answer<RangeParams, listQuickFixes>);
  handler.method("textDocument/documentSymbol", this, &Server::listSymbols);
  handler.method("textDocument/completion", this,
                 &Server::answer<PositionParams, complete, /*IsUrgent=*/true>);
  handler.method(
      "textDocument/signatureHelp", this,
      &Server::answer<PositionParams, helpWithCall, /*IsUrgent=*/true>);
}

bool Server::run() {
  // The only error is that the editor went away without a word.
  llvm::consumeError(transport.run(handler));
  return stage == Stage::ShutDown;
}

void Server::initialize(const InitializeParams &params, Reply reply) {
  if (stage != Stage::Starting)
    return reply(refuse("the server is already initialized",
                        lsp::ErrorCode::InvalidRequest));
  stage = Stage::Running;
  editor = params;
  workspace.settings.initial = params.settings;
  for (const std::string &uri : params.folderURIs)
    workspace.settings.workspaceFolders.push_back(workspace.getPath(uri));

  json::Object capabilities{
      {"textDocumentSync",
       json::Object{
           {"openClose", true},
           {"change", static_cast<int>(lsp::TextDocumentSyncKind::Incremental)},
           {"save", true}}},
      {"hoverProvider", true},
      {"definitionProvider", true},
      {"referencesProvider", true},
      {"documentHighlightProvider", true},
      {"renameProvider", json::Object{{"prepareProvider", true}}},
      {"codeActionProvider", true},
      {"documentSymbolProvider", true},
      {"completionProvider",
       json::Object{{"triggerCharacters", {".", ":", "[", "#"}}}},
      {"signatureHelpProvider",
       json::Object{{"triggerCharacters", {"(", ","}}}}};
  reply(json::Object{
      {"capabilities", std::move(capabilities)},
      {"serverInfo", json::Object{{"name", "shader-lsp"},
                                  {"version", SHADER_DIALECT_VERSION}}}});
}

void Server::initialized(const lsp::NoParams &) {
  askForSettings();
  if (!editor.watchesFiles)
    return;
  json::Array watchers;
  for (StringRef files :
       {StringRef("*.{slang,slangh,hlsl,hlsli,h}"), StringRef(projectFileName)})
    watchers.push_back(json::Object{{"globPattern", ("**/" + files).str()}});
  json::Object registration{
      {"id", "files"},
      {"method", "workspace/didChangeWatchedFiles"},
      {"registerOptions", json::Object{{"watchers", std::move(watchers)}}}};
  handler.outgoingRequest<json::Value, lsp::NoParams>(
      "client/registerCapability",
      [](const json::Value &, llvm::Expected<lsp::NoParams> result) {
        llvm::consumeError(result.takeError());
      })(json::Object{{"registrations", json::Array{std::move(registration)}}},
         ++lastRequest);
}

void Server::shutDown(const lsp::NoParams &, Reply reply) {
  while (publishNext())
    continue;
  stage = Stage::ShutDown;
  reply(nullptr);
}

void Server::askForSettings() {
  if (!editor.answersConfiguration)
    return;
  handler.outgoingRequest<json::Value, ConfigurationParams>(
      "workspace/configuration",
      [this](const json::Value &, llvm::Expected<ConfigurationParams> result) {
        if (auto params = llvm::expectedToOptional(std::move(result)))
          setSettings(*params);
      })(
      json::Object{{"items", json::Array{json::Object{{"section", "slang"}}}}},
      ++lastRequest);
}

void Server::setSettings(const ConfigurationParams &params) {
  if (!params.settings.getAsObject() ||
      params.settings == workspace.settings.current)
    return;
  workspace.settings.current = params.settings;
  workspace.invalidateAll();
}

void Server::settingsChanged(const ConfigurationParams &params) {
  // Some editors send the settings, and others only say that they changed.
  if (params.settings.getAsObject())
    setSettings(params);
  else
    askForSettings();
}

void Server::opened(const TextParams &params) {
  workspace.open(params.uri);
  changed(params);
}

void Server::changed(const TextParams &params) {
  Document *document = workspace.find(workspace.getPath(params.uri));
  if (!document)
    return;
  for (const lsp::TextDocumentContentChangeEvent &change : params.changes)
    document->text = change.range
                         ? document->text.replace(*change.range, change.text)
                         : Text(change.text);
  document->version = params.version;
  lastEdited = document->path;
  workspace.invalidate(document->path);
}

void Server::closed(const DocumentParams &params) {
  workspace.close(workspace.getPath(params.uri));
  transport.notify(
      "textDocument/publishDiagnostics",
      json::Object{{"uri", params.uri}, {"diagnostics", json::Array()}});
}

void Server::listSymbols(const DocumentParams &params, Reply reply) {
  if (editor.nestsSymbols)
    answer<DocumentParams, listNestedSymbols>(params, std::move(reply));
  else
    answer<DocumentParams, listFlatSymbols>(params, std::move(reply));
}

/// What is not urgent, because nobody waits for it to go on typing, comes after
/// the document's diagnostics.
template <typename Params, Server::Feature<Params> Function, bool IsUrgent>
void Server::answer(const Params &params, Reply reply) {
  if (stage != Stage::Running)
    return reply(refuse("the server is not running",
                        stage == Stage::Starting
                            ? lsp::ErrorCode::ServerNotInitialized
                            : lsp::ErrorCode::InvalidRequest));
  std::string path = workspace.getPath(params.uri);
  if (Document *document = workspace.find(path)) {
    if (!IsUrgent && !document->isPublished)
      publish(*document);
    return reply(Function(workspace, *document, params));
  }
  std::optional<Text> text = workspace.read(path);
  if (!text)
    return reply(refuse("cannot read " + params.uri));
  Document closedDocument{params.uri, path, std::move(*text)};
  reply(Function(workspace, closedDocument, params));
}

void Server::publish(Document &document) {
  transport.notify(
      "textDocument/publishDiagnostics",
      json::Object{{"uri", document.uri},
                   {"version", document.version},
                   {"diagnostics", listDiagnostics(workspace, document)}});
  document.isPublished = true;
}

/// Checks one document that needs it. Returns false if there is none.
bool Server::publishNext() {
  Document *next = workspace.find(lastEdited);
  for (Document &document : llvm::make_second_range(workspace.documents))
    if (!next || next->isPublished)
      next = &document;
  if (stage != Stage::Running || !next || next->isPublished)
    return false;
  publish(*next);
  return true;
}

bool serve(std::vector<std::string> flags) {
  return Server(std::move(flags)).run();
}

} // namespace shader::server
