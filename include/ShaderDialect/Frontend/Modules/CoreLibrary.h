// The core library, parsed one declaration at a time as names are looked up.

#ifndef SHADERDIALECT_FRONTEND_MODULES_CORELIBRARY_H
#define SHADERDIALECT_FRONTEND_MODULES_CORELIBRARY_H

#include "ShaderDialect/Frontend/Parse/Parse.h"

#include "llvm/ADT/BitVector.h"

namespace shader::frontend {

class CoreLibrary {
public:
  CoreLibrary(ASTContext &ast, const SourceContext &context);
  CoreLibrary(const CoreLibrary &) = delete;
  CoreLibrary &operator=(const CoreLibrary &) = delete;

  ModuleDecl *getModule() const { return module; }

  /// What the core library means by `name`; this parses nothing.
  static NameClass classify(StringRef name);
  /// Parses every declaration, so that tests can check the library itself.
  void loadAll();
  /// The source of the standard module in the file `name`, or null.
  const SourceFile *openModule(StringRef name);

private:
  void load(StringRef name);
  void parseChunk(unsigned index);

  ASTContext &ast;
  const SourceContext &context;
  ModuleDecl *module;
  SmallVector<const SourceFile *, 32> files;
  llvm::BitVector parsedChunks;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_MODULES_CORELIBRARY_H
