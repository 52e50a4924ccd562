// The parameters of the messages that the server reads. LLVM's own hold URIs
// that must name files, and so cannot describe a buffer that was never saved.

#ifndef SHADERDIALECT_TOOLS_SHADER_LSP_PROTOCOL_H
#define SHADERDIALECT_TOOLS_SHADER_LSP_PROTOCOL_H

#include "Text.h"

namespace shader::server {

struct InitializeParams {
  std::vector<std::string> folderURIs;
  json::Value settings = nullptr;
  bool answersConfiguration = false;
  bool watchesFiles = false;
  bool nestsSymbols = false;
};

struct ConfigurationParams {
  json::Value settings = nullptr;
};

struct DocumentParams {
  std::string uri;
};

/// A document that is opened has one change, which is its whole text.
struct TextParams : DocumentParams {
  int64_t version = 0;
  std::vector<lsp::TextDocumentContentChangeEvent> changes;
};

struct RangeParams : DocumentParams {
  lsp::Range range;
};

struct PositionParams : DocumentParams {
  lsp::Position position;
};

struct ReferenceParams : PositionParams {
  lsp::ReferenceContext context;
};

struct RenameParams : PositionParams {
  std::string newName;
};

bool fromJSON(const json::Value &value, InitializeParams &result, json::Path);
bool fromJSON(const json::Value &value, ConfigurationParams &result,
              json::Path);
bool fromJSON(const json::Value &value, DocumentParams &result,
              json::Path path);
bool fromJSON(const json::Value &value, TextParams &result, json::Path path);
bool fromJSON(const json::Value &value, RangeParams &result, json::Path path);
bool fromJSON(const json::Value &value, PositionParams &result,
              json::Path path);
bool fromJSON(const json::Value &value, ReferenceParams &result,
              json::Path path);
bool fromJSON(const json::Value &value, RenameParams &result, json::Path path);

/// An error whose `message` the editor shows.
llvm::Error refuse(const llvm::Twine &message,
                   lsp::ErrorCode code = lsp::ErrorCode::RequestFailed);

} // namespace shader::server

#endif // SHADERDIALECT_TOOLS_SHADER_LSP_PROTOCOL_H
