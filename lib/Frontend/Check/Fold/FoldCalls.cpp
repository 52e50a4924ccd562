// Folds a call by interpreting the function, as far as it computes on integers.

#include "Caches.h"
#include "Fold/Folder.h"

namespace shader::frontend {

/// The core library's functions that have no body to interpret.
IntVal *Folder::foldIntrinsic(FunctionDecl *function, InvokeExpr *call) {
  StringRef name = function->name;
  if (name == "getCount" && call->self &&
      isa<ArrayType, VectorType, MatrixType>(call->self->type)) {
    Val *count = substitute(ctx, call->self->type->operands[1], frame);
    return getConstant(count) == ArrayType::unsized ? nullptr
                                                    : cast<IntVal>(count);
  }
  if (name == "__floatAsInt")
    if (std::optional<double> real = foldFloat(call->args.front()))
      return ctx.ast.getInt(llvm::bit_cast<int32_t>(static_cast<float>(*real)));
  if ((name != "min" && name != "max" && name != "abs") || call->self ||
      call->args.empty() || call->args.size() > 2)
    return nullptr;
  IntVal *lhs = fold(call->args.front());
  std::optional<ScalarKind> kind = getKind(call->type);
  if (lhs && name == "abs" && kind && !isSigned(*kind))
    return lhs;
  IntVal *rhs = lhs && name == "abs"
                    ? ctx.ast.getOperation(Operator::Negate, lhs)
                    : fold(call->args.back());
  if (!lhs || !rhs)
    return nullptr;
  IntVal *value = ctx.ast.getSelect(
      apply(name == "min" ? Operator::Less : Operator::Greater, lhs, rhs, kind),
      lhs, rhs);
  return kind && isa<ConstantInt>(value) ? ctx.ast.getCast(value, *kind)
                                         : value;
}

IntVal *Folder::foldCall(InvokeExpr *call) {
  auto *callee = dyn_cast<DeclRefExpr>(call->callee);
  auto *function = callee ? dyn_cast<FuncDecl>(callee->ref.decl) : nullptr;
  if (!function || !getKind(call->type) ||
      llvm::is_contained(call->args, nullptr))
    return nullptr;
  if (IntVal *value = function->getModule()->isCore
                          ? foldIntrinsic(function, call)
                          : nullptr)
    return value;
  if (!steps || *steps == 0 || call->self || !function->hasBody() ||
      function->isRequirement() || function->hasTargetCode() ||
      function->has(Modifier::Extern))
    return nullptr;
  // There is no point in waiting for it again once compiling has failed.
  if (ctx.caches->slowFunctions.contains(function) && ctx.diags.hasErrors())
    return ctx.ast.getErrorInt();

  Folder inner(ctx, substitute(ctx, callee->ref, frame), steps);
  for (auto [param, arg] : llvm::zip(function->params, call->args))
    if (param->getDirection() != Direction::In ||
        !(inner.bindings[param] = fold(arg)))
      return nullptr;
  ensureDefinition(ctx, function);
  if (function->definitionState != CheckState::Done)
    return nullptr;
  Flow flow = inner.run(function->body);
  if (*steps == 0)
    ctx.caches->slowFunctions.insert(function);
  return flow == Flow::Return ? inner.result : nullptr;
}

IntVal *Folder::assign(Expr *target, IntVal *value) {
  auto *variable = dyn_cast<DeclRefExpr>(target);
  // A loop could add a symbolic term to a sum at each step.
  constexpr size_t maxTerms = 256;
  if (!value || value->operands.size() > maxTerms || !steps || !variable ||
      !bindings.contains(variable->ref.decl))
    return nullptr;
  return bindings[variable->ref.decl] = value;
}

Folder::Flow Folder::runLoop(LoopStmt *loop) {
  if (loop->init && run(loop->init) != Flow::Next)
    return Flow::Stuck;
  for (bool isFirst = true;; isFirst = false) {
    if (loop->condition && !(isFirst && loop->testsLast)) {
      std::optional<int64_t> continues = getConstant(fold(loop->condition));
      if (continues.value_or(0) == 0)
        return continues ? Flow::Next : Flow::Stuck;
    }
    Flow flow = run(loop->body);
    if (flow != Flow::Next && flow != Flow::Continue)
      return flow == Flow::Break ? Flow::Next : flow;
    if (loop->step && !fold(loop->step))
      return Flow::Stuck;
  }
}

Folder::Flow Folder::run(Stmt *stmt) {
  DepthGuard depth(ctx);
  if (*steps == 0)
    return Flow::Stuck;
  --*steps;
  switch (stmt->kind) {
  case StmtKind::Block:
    for (Stmt *inner : cast<BlockStmt>(stmt)->statements)
      if (Flow flow = run(inner); flow != Flow::Next)
        return flow;
    return Flow::Next;
  case StmtKind::Decl:
    for (Decl *decl : cast<DeclStmt>(stmt)->decls) {
      if (auto *variable = dyn_cast<VarDecl>(decl);
          variable && isAutomatic(variable)) {
        IntVal *value =
            variable->init ? fold(variable->init) : ctx.ast.getInt(0);
        if (!(bindings[variable] = value))
          return Flow::Stuck;
      }
    }
    return Flow::Next;
  case StmtKind::Expr:
    return fold(cast<ExprStmt>(stmt)->expr) ? Flow::Next : Flow::Stuck;
  case StmtKind::If: {
    auto *branch = cast<IfStmt>(stmt);
    std::optional<int64_t> condition = getConstant(fold(branch->condition));
    Stmt *taken = condition == 0 ? branch->elseBody : branch->thenBody;
    return !condition ? Flow::Stuck : taken ? run(taken) : Flow::Next;
  }
  case StmtKind::Loop:
    return runLoop(cast<LoopStmt>(stmt));
  case StmtKind::Break:
    return cast<BreakStmt>(stmt)->targetLabel.empty() ? Flow::Break
                                                      : Flow::Stuck;
  case StmtKind::Continue:
    return Flow::Continue;
  case StmtKind::Return:
    result = cast<ReturnStmt>(stmt)->value ? fold(cast<ReturnStmt>(stmt)->value)
                                           : nullptr;
    return Flow::Return;
  default:
    return Flow::Stuck;
  }
}

} // namespace shader::frontend
