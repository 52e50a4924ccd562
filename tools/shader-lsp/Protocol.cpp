// Reads the parameters of messages.

#include "Protocol.h"

#include "llvm/ADT/StringExtras.h"

namespace shader::server {

/// The member of `value` at a path such as "a.b"; null if there is none.
static const json::Value &getNested(const json::Value &value, StringRef keys) {
  static const json::Value absent = nullptr;
  const json::Value *inner = &value;
  for (StringRef key : llvm::split(keys, '.')) {
    const json::Object *object = inner->getAsObject();
    if (inner = object ? object->get(key) : nullptr; !inner)
      return absent;
  }
  return *inner;
}

template <typename T>
static bool readNested(const json::Value &value, StringRef keys, T &result,
                       json::Path path) {
  return fromJSON(getNested(value, keys), result, path.field(keys));
}

bool fromJSON(const json::Value &value, InitializeParams &result, json::Path) {
  auto addFolder = [&](const json::Value &uri) {
    if (std::optional<StringRef> text = uri.getAsString())
      result.folderURIs.emplace_back(*text);
  };
  if (const auto *folders = getNested(value, "workspaceFolders").getAsArray())
    for (const json::Value &folder : *folders)
      addFolder(getNested(folder, "uri"));
  if (result.folderURIs.empty())
    addFolder(getNested(value, "rootUri"));
  result.settings = getNested(value, "initializationOptions");
  auto has = [&](StringRef capability) {
    return getNested(getNested(value, "capabilities"), capability) == true;
  };
  result.answersConfiguration = has("workspace.configuration");
  result.watchesFiles =
      has("workspace.didChangeWatchedFiles.dynamicRegistration");
  result.nestsSymbols =
      has("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport");
  return true;
}

bool fromJSON(const json::Value &value, ConfigurationParams &result,
              json::Path) {
  // The answer to `workspace/configuration` is a list.
  const json::Array *sections = value.getAsArray();
  result.settings = sections && !sections->empty()
                        ? sections->front()
                        : getNested(value, "settings");
  return true;
}

bool fromJSON(const json::Value &value, DocumentParams &result,
              json::Path path) {
  return readNested(value, "textDocument.uri", result.uri, path);
}

bool fromJSON(const json::Value &value, TextParams &result, json::Path path) {
  result.version =
      getNested(value, "textDocument.version").getAsInteger().value_or(0);
  if (!fromJSON(value, static_cast<DocumentParams &>(result), path))
    return false;
  if (auto text = getNested(value, "textDocument.text").getAsString()) {
    result.changes.push_back({.text = text->str()});
    return true;
  }
  return readNested(value, "contentChanges", result.changes, path);
}

bool fromJSON(const json::Value &value, RangeParams &result, json::Path path) {
  return fromJSON(value, static_cast<DocumentParams &>(result), path) &&
         readNested(value, "range", result.range, path);
}

bool fromJSON(const json::Value &value, PositionParams &result,
              json::Path path) {
  return fromJSON(value, static_cast<DocumentParams &>(result), path) &&
         readNested(value, "position", result.position, path);
}

bool fromJSON(const json::Value &value, ReferenceParams &result,
              json::Path path) {
  result.context.includeDeclaration =
      getNested(value, "context.includeDeclaration") == true;
  return fromJSON(value, static_cast<PositionParams &>(result), path);
}

bool fromJSON(const json::Value &value, RenameParams &result, json::Path path) {
  return fromJSON(value, static_cast<PositionParams &>(result), path) &&
         readNested(value, "newName", result.newName, path);
}

llvm::Error refuse(const llvm::Twine &message, lsp::ErrorCode code) {
  return llvm::make_error<lsp::LSPError>(toValidUTF8(message.str()), code);
}

} // namespace shader::server
