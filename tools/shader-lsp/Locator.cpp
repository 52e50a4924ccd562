// Names places in files as the protocol does.

#include "Locator.h"

#include "Library.h"

namespace shader::server {

lsp::Range Locator::getRange(const Span &span) {
  auto [entry, isNew] = texts.try_emplace(span.path);
  if (isNew)
    entry->second = workspace.read(span.path).value_or(Text());
  return entry->second.getRange(span.begin, span.end);
}

llvm::Expected<std::string> Locator::getURI(StringRef path) {
  if (Document *document = workspace.find(path))
    return document->uri;
  std::string file = path.str();
  if (Library::owns(path))
    if (llvm::Error error = Library::get().getCopy(path).moveInto(file))
      return error;
  llvm::Expected<lsp::URIForFile> uri = lsp::URIForFile::fromFile(file);
  if (!uri)
    return uri.takeError();
  return uri->uri().str();
}

llvm::Expected<json::Value> Locator::getLocation(const Span &span) {
  llvm::Expected<std::string> uri = getURI(span.path);
  if (!uri)
    return uri.takeError();
  return json::Object{{"uri", *uri}, {"range", getRange(span)}};
}

llvm::Expected<json::Value>
Locator::getLocations(const std::vector<Span> &spans) {
  json::Array locations;
  for (const Span &span : spans) {
    llvm::Expected<json::Value> location = getLocation(span);
    if (!location)
      return location.takeError();
    locations.push_back(std::move(*location));
  }
  return locations;
}

llvm::Expected<lsp::WorkspaceEdit>
Locator::getWorkspaceEdit(ArrayRef<Edit> edits) {
  lsp::WorkspaceEdit result;
  for (const Edit &edit : edits) {
    llvm::Expected<std::string> uri = getURI(edit.span.path);
    if (!uri)
      return uri.takeError();
    result.changes[*uri].push_back({getRange(edit.span), edit.text});
  }
  return result;
}

} // namespace shader::server
