// The standard library as it is written, for tools that show it to people. The
// compiler itself reads a form without comments and macros.

#ifndef SHADERDIALECT_FRONTEND_MODULES_LIBRARYSOURCES_H
#define SHADERDIALECT_FRONTEND_MODULES_LIBRARYSOURCES_H

#include "ShaderDialect/Frontend/Basic/SourceManager.h"

#include "llvm/ADT/DenseMap.h"

namespace shader::frontend {

class LibrarySources {
public:
  /// What the path of each file starts with.
  static constexpr llvm::StringLiteral folder = "<stdlib>/";

  struct Origin {
    llvm::StringRef path;
    uint32_t offset = 0;
  };

  /// The text of each file, by its path.
  static std::map<llvm::StringRef, llvm::StringRef> getTexts();
  /// The modules that a shader may import.
  static std::vector<llvm::StringRef> getModuleNames();
  /// Where the token at `offset` of the built-in `file` is written.
  Origin findOrigin(const SourceFile &file, uint32_t offset);

private:
  using Origins = llvm::DenseMap<uint32_t, Origin>;
  static Origins traceTokens(const SourceFile &file);

  llvm::StringMap<Origins> origins;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_MODULES_LIBRARYSOURCES_H
