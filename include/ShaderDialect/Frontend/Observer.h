// Tells a tool, such as the language server, what the frontend finds as it
// goes.
//
// The checked tree keeps no trace of most names: types, constants and macros
// are gone from it. An observer sees each name as it is resolved. Synthesized
// code borrows the locations of the user's, and code may be checked more than
// once, so an observer compares what it hears with the text.

#ifndef SHADERDIALECT_FRONTEND_OBSERVER_H
#define SHADERDIALECT_FRONTEND_OBSERVER_H

#include "ShaderDialect/Frontend/Basic/SourceLoc.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace shader::frontend {

struct Candidate;
struct Decl;
struct DeclRef;
struct Expr;
struct Type;

using DeclVisitor = llvm::function_ref<void(Decl *)>;

/// A name that means nothing where it stands.
struct MissingName {
  llvm::StringRef name;
  /// Whether it follows `.` or `::`.
  bool isQualified = false;
  /// The type of the value before the `.`, if that is a value.
  Type *objectType = nullptr;
  /// Visits what could have been named instead, nearest first. Outside a type,
  /// that leaves out the core library.
  llvm::function_ref<void(DeclVisitor)> forEachAlternative;
};

class Observer {
public:
  virtual ~Observer() = default;

  /// The directive at `loc` names the file `path`.
  virtual void foundFile(SourceLoc loc, llvm::StringRef path) = 0;
  /// The word at `loc` is the macro that is defined at `definition`.
  virtual void foundMacro(SourceLoc loc, llvm::StringRef name,
                          SourceLoc definition) = 0;

  /// `decl`, which is not the core library's, has been checked.
  virtual void declared(Decl *decl) = 0;
  /// The name at `loc` means one of `candidates`.
  virtual void lookedUp(SourceLoc loc,
                        llvm::ArrayRef<Candidate> candidates) = 0;
  virtual void missed(const MissingName &missing) = 0;
  /// The name at `loc` means `ref`.
  virtual void resolved(SourceLoc loc, const DeclRef &ref) = 0;
  /// A call, or a use as a value, has settled on a function or a derivative.
  virtual void chose(Expr *callee) = 0;
  /// Checking `syntax` has given `term`.
  virtual void checked(Expr *syntax, Expr *term) = 0;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_OBSERVER_H
