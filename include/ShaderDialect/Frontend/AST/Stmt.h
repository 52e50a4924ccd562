// Statements. They are checked in place.

#ifndef SHADERDIALECT_FRONTEND_AST_STMT_H
#define SHADERDIALECT_FRONTEND_AST_STMT_H

#include "ShaderDialect/Frontend/AST/Modifiers.h"

namespace shader::frontend {

struct VarDecl;

// clang-format off
enum class StmtKind : uint8_t {
  Block, Decl, Expr, If, Loop, Switch, Case, Break, Continue, Return, Discard,
  Defer, Throw, Catch, TargetSwitch, IntrinsicAsm,
};
// clang-format on

struct Stmt {
  using Root = Stmt;
  Stmt(StmtKind kind, SourceLoc loc) : kind(kind), loc(loc) {}

  StmtKind kind;
  SourceLoc loc;
  /// `[unroll]`, `[MaxIters(n)]`, `[branch]`...
  Modifiers modifiers;
  /// `label: for (...)`.
  StringRef label;
};

/// `{ ... }`, which opens a scope; also the empty statement.
struct BlockStmt : Node<Stmt, StmtKind::Block> {
  using Node::Node;
  SmallVector<Stmt *, 4> statements;
  /// The closing brace.
  SourceLoc endLoc;
};

/// Variables (several for `int a, b;`), structs, enums, aliases or `using`.
/// The checker sets their parent.
struct DeclStmt : Node<Stmt, StmtKind::Decl> {
  using Node::Node;
  SmallVector<Decl *, 1> decls;
};

struct ExprStmt : Node<Stmt, StmtKind::Expr> {
  using Node::Node;
  Expr *expr = nullptr;
};

struct IfStmt : Node<Stmt, StmtKind::If> {
  using Node::Node;
  /// `if (let binding = condition)`. The checker rewrites that to plain
  /// statements.
  VarDecl *binding = nullptr;
  Expr *condition = nullptr;
  Stmt *thenBody = nullptr;
  Stmt *elseBody = nullptr;
};

/// `for`, `while` and `do`-`while`. Only the body is always present.
struct LoopStmt : Node<Stmt, StmtKind::Loop> {
  using Node::Node;
  Stmt *init = nullptr;
  Expr *condition = nullptr;
  Expr *step = nullptr;
  Stmt *body = nullptr;
  /// `do`-`while`.
  bool testsLast = false;
  /// `$for`, which `break` and `continue` do not take for a loop.
  bool isCompileTime = false;
  /// Checked: whether a `continue` has it as its target.
  bool isContinued = false;
};

/// The labels are CaseStmts directly among the body's statements. Checked: the
/// selector is an integer.
struct SwitchStmt : Node<Stmt, StmtKind::Switch> {
  using Node::Node;
  Expr *selector = nullptr;
  BlockStmt *body = nullptr;
};

/// `case valueExpr:`, or `default:` without one.
struct CaseStmt : Node<Stmt, StmtKind::Case> {
  using Node::Node;
  Expr *valueExpr = nullptr;
  /// Checked.
  IntVal *value = nullptr;
};

struct BreakStmt : Node<Stmt, StmtKind::Break> {
  using Node::Node;
  StringRef targetLabel;
  /// Checked: a LoopStmt, a SwitchStmt or a TargetSwitchStmt.
  Stmt *target = nullptr;
};

struct ContinueStmt : Node<Stmt, StmtKind::Continue> {
  using Node::Node;
  /// Checked.
  LoopStmt *target = nullptr;
};

/// In a constructor, one with no value returns `this`.
struct ReturnStmt : Node<Stmt, StmtKind::Return> {
  using Node::Node;
  Expr *value = nullptr;
};

struct DiscardStmt : Node<Stmt, StmtKind::Discard> {
  using Node::Node;
};

struct DeferStmt : Node<Stmt, StmtKind::Defer> {
  using Node::Node;
  Stmt *body = nullptr;
};

/// `do body catch (error : E) handler`. Several `catch`es nest, the first
/// innermost; `error` is null for one that takes every type.
struct CatchStmt : Node<Stmt, StmtKind::Catch> {
  using Node::Node;
  Stmt *body = nullptr;
  VarDecl *error = nullptr;
  Stmt *handler = nullptr;
};

struct ThrowStmt : Node<Stmt, StmtKind::Throw> {
  using Node::Node;
  Expr *value = nullptr;
  /// Checked: who handles it; null if it leaves the function.
  CatchStmt *handler = nullptr;
};

/// `__target_switch { case hlsl: case glsl: ... default: ... }`.
struct TargetSwitchStmt : Node<Stmt, StmtKind::TargetSwitch> {
  using Node::Node;
  struct Case {
    /// `default` is spelled so.
    SmallVector<StringRef, 1> targets;
    /// The parser drops a final `break` without a label.
    BlockStmt *body = nullptr;
  };
  SmallVector<Case, 2> cases;
  /// It is a `__stage_switch`, whose targets are stages.
  bool isByStage = false;
  /// Checked: whether a `break` has it as its target.
  bool isBrokenOutOf = false;
};

/// `__intrinsic_asm "text";`, which defines the whole function.
struct IntrinsicAsmStmt : Node<Stmt, StmtKind::IntrinsicAsm> {
  using Node::Node;
  StringRef text;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_AST_STMT_H
