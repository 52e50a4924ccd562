// The parser's interface.
//
// Declarations are parsed first. A function's body waits until the checker asks
// for it, because `a < b` and `(a) - b` depend on what `a` is.
//
// Code with a syntax error is kept as far as it was read, with ErrorExprs and
// empty names for the rest. The diagnostic engine is told that it is broken.

#ifndef SHADERDIALECT_FRONTEND_PARSE_PARSE_H
#define SHADERDIALECT_FRONTEND_PARSE_PARSE_H

#include "ShaderDialect/Frontend/Check/Checker.h"
#include "ShaderDialect/Frontend/Lex/Preprocessor.h"

namespace shader::frontend {

/// What a name that the parsed text does not itself declare stands for.
using NameClassifier = llvm::function_ref<NameClass(StringRef)>;

/// A module or a file, as `module`, `implementing` or `__include` names it.
struct FileReference {
  StringRef path;
  SourceLoc loc;
};

/// What a file says about its place among other files.
struct ParsedFile {
  std::optional<FileReference> module;
  /// Those of its `module` declaration.
  SmallVector<Attribute *, 0> attributes;
  std::optional<FileReference> implementing;
  SmallVector<FileReference> includes;
  SmallVector<ImportDecl *> imports;
  bool usesVisibility = false;
  /// For each member added to the module, the tokens that declare it.
  std::vector<std::pair<unsigned, unsigned>> memberTokens;
};

struct ParseContext {
  ASTContext &ast;
  DiagnosticEngine &diags;
  NameClassifier classify;
};

/// Adds the declarations of `file` to `module`.
ParsedFile parseFile(PreprocessedFile file, ModuleDecl *module,
                     const ParseContext &context);

/// Parses `function->deferredBody`.
BlockStmt *parseBody(FunctionDecl *function, const ParseContext &context);

/// Parses the whole of `file` as a type or a qualified name.
Expr *parseTypeName(PreprocessedFile file, const ParseContext &context);

/// What the parser needs to know about the name that `decl` declares.
NameClass getNameClass(const Decl *decl);

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_PARSE_PARSE_H
