// The word at the cursor, and what it means.

#ifndef SHADERDIALECT_TOOLS_SHADER_LSP_FEATURES_WORD_H
#define SHADERDIALECT_TOOLS_SHADER_LSP_FEATURES_WORD_H

#include "Tokens.h"
#include "Workspace.h"

namespace shader::server {

struct Word {
  StringRef text;
  Span span;
  /// Where the analysis has it. A file that is read several times has several
  /// places, and this is the first at which the word means anything.
  SourceLoc loc;
  /// Several, if no overload was chosen.
  SmallVector<DeclRef> meanings;
  /// Where it is defined, if it is a macro.
  SourceLoc macro;
  std::optional<Index::TypedName> type;
  /// Set if it is `fwd_diff` or one of its kin.
  DifferentiateExpr *derivative = nullptr;
};

/// The meaning of `token`, a name in `document`.
Word readWord(Analysis &analysis, const Document &document,
              const WrittenToken &token);
std::optional<Word> findWord(Analysis &analysis, const Document &document,
                             lsp::Position position);

} // namespace shader::server

#endif // SHADERDIALECT_TOOLS_SHADER_LSP_FEATURES_WORD_H
