// The parsed and checked sources of one compilation.

#ifndef SHADERDIALECT_FRONTEND_MODULES_PROGRAM_H
#define SHADERDIALECT_FRONTEND_MODULES_PROGRAM_H

#include "ShaderDialect/Frontend/Modules/CoreLibrary.h"

namespace shader::frontend {

class Program {
public:
  Program(const FrontendOptions &options, SourceManager &sources,
          DiagnosticEngine &diags, Observer *observer = nullptr);

  /// Reads the inputs and what they import, and checks them, whatever
  /// errors they have. Returns false if there was one.
  bool loadAndCheck();
  /// Parses `text`, from the command line, as a type or a qualified name.
  Expr *parseName(StringRef text);
  /// The type that `name` stands for in the main module, or an error type.
  Type *resolveTypeName(Expr *name) {
    return resolveType(*checker, name, modules.front());
  }

  const SourceContext &getSourceContext() const { return context; }
  ASTContext &getAST() { return ast; }
  CoreLibrary &getCoreLibrary() { return core; }
  Context &getChecker() const { return *checker; }
  /// The inputs' module, then the others in the order of their first import.
  ArrayRef<ModuleDecl *> getModules() const { return modules; }

private:
  IdentifierTable identifiers;
  SourceContext context;
  ASTContext ast;
  CoreLibrary core;
  SmallVector<ModuleDecl *> modules;
  ContextPtr checker;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_MODULES_PROGRAM_H
