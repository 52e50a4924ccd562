// Converts spans for the editor.

#ifndef SHADERDIALECT_TOOLS_SHADER_LSP_LOCATOR_H
#define SHADERDIALECT_TOOLS_SHADER_LSP_LOCATOR_H

#include "Workspace.h"

namespace shader::server {

/// Reads each file once, so it serves one message.
class Locator {
public:
  explicit Locator(Workspace &workspace) : workspace(workspace) {}

  lsp::Range getRange(const Span &span);
  /// Fails if the library cannot be copied to disk.
  llvm::Expected<std::string> getURI(StringRef path);
  llvm::Expected<json::Value> getLocation(const Span &span);
  llvm::Expected<json::Value> getLocations(const std::vector<Span> &spans);
  llvm::Expected<lsp::WorkspaceEdit> getWorkspaceEdit(ArrayRef<Edit> edits);

private:
  Workspace &workspace;
  llvm::StringMap<Text> texts;
};

} // namespace shader::server

#endif // SHADERDIALECT_TOOLS_SHADER_LSP_LOCATOR_H
