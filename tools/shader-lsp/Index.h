// What each name in a program means, as the frontend tells it.

#ifndef SHADERDIALECT_TOOLS_SHADER_LSP_INDEX_H
#define SHADERDIALECT_TOOLS_SHADER_LSP_INDEX_H

#include "Text.h"

#include "ShaderDialect/Frontend/AST/Decl.h"
#include "ShaderDialect/Frontend/AST/Expr.h"
#include "ShaderDialect/Frontend/Observer.h"

namespace shader::server {

/// What completion puts at the cursor, to learn what could stand there.
inline constexpr llvm::StringLiteral cursorName = "__shader_lsp_cursor";

/// Every edit fills an index and few are asked anything, so these are lists in
/// the order of checking, and each question scans them. Asking the checker for
/// more may make them grow.
struct Index final : Observer {
  struct Mention {
    /// From the least to the most that it says about the name at `loc`.
    enum class Role : uint8_t { Candidate, Use, Declaration };

    SourceLoc loc;
    Role role;
    DeclRef ref;
  };
  struct MacroMention {
    SourceLoc loc;
    StringRef name;
    SourceLoc definition;
  };
  /// The type that a name stands for, or that of its value.
  struct TypedName {
    SourceLoc loc;
    Type *type;
    bool isValue;
  };
  struct Alternatives {
    bool isQualified;
    Type *objectType;
    std::vector<Decl *> decls;
  };

  std::vector<Mention> mentions;
  std::vector<MacroMention> macros;
  std::vector<TypedName> typedNames;
  /// Each directive that names a file, and that file's path.
  std::vector<std::pair<SourceLoc, std::string>> namedFiles;
  /// Each `fwd_diff` and its kin as it is written, by its location.
  std::map<SourceLoc, DifferentiateExpr *> writtenDerivatives;
  /// The same once an overload is chosen, by the location of its name.
  std::map<SourceLoc, DifferentiateExpr *> chosenDerivatives;
  /// What could replace `cursorName`, if the checker came upon that.
  std::optional<Alternatives> alternatives;

  /// What the word `name` at `loc` declares, or else means, or else may mean.
  SmallVector<DeclRef> findMeanings(SourceLoc loc, StringRef name) const;
  /// The same for each place where `name` may be written.
  std::map<SourceLoc, SmallVector<Mention, 1>>
  findMentions(StringRef name) const;
  SmallVector<DeclRef> find(SourceLoc loc, Mention::Role role) const;
  const MacroMention *findMacro(SourceLoc loc, StringRef name) const;
  std::optional<TypedName> findType(SourceLoc loc) const;

private:
  void foundFile(SourceLoc loc, StringRef path) override;
  void foundMacro(SourceLoc loc, StringRef name, SourceLoc definition) override;
  void declared(Decl *decl) override;
  void lookedUp(SourceLoc loc, ArrayRef<Candidate> candidates) override;
  void missed(const MissingName &missing) override;
  void resolved(SourceLoc loc, const DeclRef &ref) override;
  void chose(Expr *callee) override;
  void checked(Expr *syntax, Expr *term) override;
};

/// What `term` is a derivative of, at any order; `term` itself if it is none.
Expr *getPrimal(Expr *term);

} // namespace shader::server

#endif // SHADERDIALECT_TOOLS_SHADER_LSP_INDEX_H
