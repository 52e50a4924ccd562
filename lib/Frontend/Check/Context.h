// The state of one checking run, and the scope in which code is being checked.

#ifndef SHADERDIALECT_LIB_FRONTEND_CHECK_CONTEXT_H
#define SHADERDIALECT_LIB_FRONTEND_CHECK_CONTEXT_H

#include "ShaderDialect/Frontend/AST/Expr.h"
#include "ShaderDialect/Frontend/AST/Stmt.h"
#include "ShaderDialect/Frontend/Basic/Diagnostics.h"
#include "ShaderDialect/Frontend/Check/Checker.h"
#include "ShaderDialect/Frontend/Observer.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"

#include <array>

namespace shader::frontend {

struct Caches;

/// Prints `val` as a user would write it, for diagnostics.
llvm::raw_ostream &operator<<(llvm::raw_ostream &os, const Val *val);

/// A declaration's generic parameters, parameters and members, or the locals of
/// a block inside it.
struct Scope {
  Scope *parent = nullptr;
  Decl *decl = nullptr;
  bool isBlock = false;
  llvm::SmallDenseMap<StringRef, Decl *, 4> locals;
  SmallVector<UsingDecl *, 0> usings;
  /// A `where optional` constraint that an `if` has shown to hold here.
  ConstraintDecl *provenConstraint = nullptr;
};

/// What is known about the body being checked.
struct FunctionState {
  FunctionDecl *decl = nullptr;
  /// The loops, switches, `do`-`catch`es and `defer`s around the current code.
  SmallVector<Stmt *> enclosing;
  /// The variables that the code so far may change, wholly or in part.
  llvm::SmallPtrSet<Decl *, 8> written;
  /// Whether the code so far has a condition or a jump, which may skip the
  /// rest.
  bool hasBranched = false;

  // For a lambda.
  StructDecl *closure = nullptr;
  FunctionState *outer = nullptr;
  /// The field for each captured variable, `this` under null, and its value.
  llvm::MapVector<Decl *, std::pair<VarDecl *, Expr *>> captures;

  // See Exprs/Existentials.cpp.
  /// The existential variables that still hold their first value, with the
  /// number of loops around each.
  llvm::SmallDenseMap<Decl *, unsigned> unchanged{0};
  /// The variables that a loop changes, by location.
  SmallVector<SourceLoc, 0> changedInLoops;
};

/// Where the code being checked stands.
struct Environment {
  Scope *scope = nullptr;
  /// Null outside function bodies.
  FunctionState *function = nullptr;
  /// The packs that `each` has named in the nearest `expand`, if any.
  SmallVectorImpl<Val *> *expandedPacks = nullptr;
  /// The requirement whose thunk is being checked, which must not call itself.
  Decl *satisfiedRequirement = nullptr;
  /// Set while the argument of an implicit constructor call is converted.
  bool isInUserConversion = false;
};

struct Context {
  ASTContext &ast;
  DiagnosticEngine &diags;
  ModuleDecl *core;
  BodyParser parseBody;
  /// As in FrontendOptions.
  bool shortCircuits;
  Observer *observer;
  /// The user's modules.
  SmallVector<ModuleDecl *> modules;
  Environment env;
  /// What the checker has worked out so far; see Caches.h.
  Caches *caches = nullptr;
  /// The nesting of expressions and of declarations checked on demand.
  unsigned depth = 0;

  template <typename T>
  T *create(SourceLoc loc) {
    return ast.create<T>(loc);
  }
  /// A checked expression of `type`.
  template <typename T>
  T *create(SourceLoc loc, Type *type) {
    T *expr = create<T>(loc);
    expr->type = type;
    expr->isChecked = true;
    return expr;
  }

  /// Tells the observer, if there is one, of an `event`.
  template <typename Event, typename... Args>
  void observe(Event Observer::*event, const Args &...args) {
    if (observer)
      (observer->*event)(args...);
  }

  template <typename... Args>
  void report(SourceLoc loc, const DiagnosticKind &kind, const Args &...args) {
    diags.report(loc, kind, args...);
  }
  /// Reports `kind` and returns an ErrorExpr.
  template <typename... Args>
  Expr *fail(SourceLoc loc, const DiagnosticKind &kind, const Args &...args) {
    report(loc, kind, args...);
    return getErrorExpr(loc);
  }
  Expr *getErrorExpr(SourceLoc loc) {
    return create<ErrorExpr>(loc, ast.getErrorType());
  }
};

/// While alive, code is checked as if it stood inside `decl`, and diagnostics
/// are shown even if the caller is only trying something.
class DeclScope {
public:
  DeclScope(Context &ctx, Decl *decl);
  DeclScope(const DeclScope &) = delete;
  DeclScope &operator=(const DeclScope &) = delete;
  ~DeclScope() { ctx.env = saved; }

private:
  Context &ctx;
  Environment saved;
  DiagnosticEngine::MuteScope unmute;
};

/// While alive, code is checked inside a new block of the current scope.
class BlockScope {
public:
  explicit BlockScope(Context &ctx);
  BlockScope(const BlockScope &) = delete;
  BlockScope &operator=(const BlockScope &) = delete;
  ~BlockScope() { ctx.env.scope = ctx.env.scope->parent; }

private:
  Context &ctx;
};

/// Counts one level of recursion, so that no input can exhaust the stack.
class DepthGuard {
public:
  explicit DepthGuard(Context &ctx) : ctx(ctx) { ++ctx.depth; }
  DepthGuard(const DepthGuard &) = delete;
  DepthGuard &operator=(const DepthGuard &) = delete;
  ~DepthGuard() { --ctx.depth; }
  /// Whether the limit is exceeded, which is then reported at `loc`.
  bool isTooDeep(SourceLoc loc) const;

private:
  Context &ctx;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_LIB_FRONTEND_CHECK_CONTEXT_H
