// Turns a file into the tokens that the parser reads.

#ifndef SHADERDIALECT_FRONTEND_LEX_PREPROCESSOR_H
#define SHADERDIALECT_FRONTEND_LEX_PREPROCESSOR_H

#include "ShaderDialect/Frontend/Lex/Token.h"

#include "llvm/ADT/ArrayRef.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace shader::frontend {

class DiagnosticEngine;
class MacroTable;
class Observer;
class SourceManager;
struct FrontendOptions;
struct SourceFile;

/// What all files of one compilation share.
struct SourceContext {
  const FrontendOptions &options;
  SourceManager &sources;
  IdentifierTable &identifiers;
  DiagnosticEngine &diags;
  Observer *observer = nullptr;
  /// The macros that every file starts with, once the first has needed them.
  mutable std::shared_ptr<const MacroTable> initialMacros = nullptr;

  /// Looks for `name` beside the file that holds `from`, then along the include
  /// paths.
  std::optional<std::string> findFile(llvm::StringRef name,
                                      SourceLoc from) const;
  /// Returns null after reporting, at `from`, why `path` cannot be compiled.
  const SourceFile *openFile(llvm::StringRef path, SourceLoc from) const;
};

struct PreprocessedFile {
  /// Ends with an EndOfFile token.
  std::vector<Token> tokens;
  /// The year that `#language` or `-std` named, or zero.
  unsigned languageVersion = 0;
  bool hasUnscopedEnums = false;
  /// False if an error lost part of the file, so that errors in the rest may
  /// only follow from it.
  bool isComplete = true;
};

/// Starts with only the predefined macros and those of the options: macros
/// never pass from one file to another, except by `#include`.
PreprocessedFile preprocess(const SourceFile &file,
                            const SourceContext &context);

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_LEX_PREPROCESSOR_H
