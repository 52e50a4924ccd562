// What the server can say about a document. Each group has its own file.

#ifndef SHADERDIALECT_TOOLS_SHADER_LSP_FEATURES_FEATURES_H
#define SHADERDIALECT_TOOLS_SHADER_LSP_FEATURES_FEATURES_H

#include "Protocol.h"
#include "Workspace.h"

namespace shader::server {

using Answer = llvm::Expected<json::Value>;

// Diagnostics.cpp

/// The diagnostics that the editor shows in `document`.
json::Array listDiagnostics(Workspace &workspace, Document &document);
/// `report` as the protocol has it, shown at `span`.
json::Value describeReport(Workspace &workspace, Analysis &analysis,
                           const Report &report, const Span &span);

// QuickFixes.cpp

Answer listQuickFixes(Workspace &, Document &, const RangeParams &);

// Hover.cpp

Answer hover(Workspace &, Document &, const PositionParams &);

// Definition.cpp

Answer findDefinition(Workspace &, Document &, const PositionParams &);

// References.cpp

Answer findReferences(Workspace &, Document &, const ReferenceParams &);
Answer highlight(Workspace &, Document &, const PositionParams &);
Answer prepareRename(Workspace &, Document &, const PositionParams &);
Answer renameSymbol(Workspace &, Document &, const RenameParams &);

// Completion.cpp

Answer complete(Workspace &, Document &, const PositionParams &);

// SignatureHelp.cpp

Answer helpWithCall(Workspace &, Document &, const PositionParams &);

// Outline.cpp

Answer listNestedSymbols(Workspace &, Document &, const DocumentParams &);
Answer listFlatSymbols(Workspace &, Document &, const DocumentParams &);

} // namespace shader::server

#endif // SHADERDIALECT_TOOLS_SHADER_LSP_FEATURES_FEATURES_H
