// Knows the operands of each kind of checked expression.

#include "ShaderDialect/Frontend/AST/Traversal.h"

using namespace shader::frontend;

static ExprList getOperands(Expr *expr) {
  if (auto *field = dyn_cast<FieldExpr>(expr))
    return {field->base};
  if (auto *swizzle = dyn_cast<SwizzleExpr>(expr))
    return {swizzle->base};
  if (auto *deref = dyn_cast<DerefExpr>(expr))
    return {deref->base};
  if (auto *element = dyn_cast<ElementExpr>(expr))
    return {element->base, element->index};
  if (auto *convert = dyn_cast<ConvertExpr>(expr))
    return {convert->operand};
  if (auto *choice = dyn_cast<ConditionalExpr>(expr))
    return {choice->condition, choice->thenValue, choice->elseValue};
  if (auto *operation = dyn_cast<BuiltinOpExpr>(expr))
    return operation->args;

  if (auto *assign = dyn_cast<AssignExpr>(expr))
    return {assign->target, assign->value};
  if (auto *update = dyn_cast<UpdateExpr>(expr))
    return {update->target, update->value};
  if (auto *let = dyn_cast<LetExpr>(expr))
    return {let->value, let->body};
  ExprList operands;
  if (auto *call = dyn_cast<InvokeExpr>(expr)) {
    operands = call->args;
    operands.push_back(call->self);
  } else if (auto *storage = dyn_cast<StorageExpr>(expr)) {
    operands = storage->args;
    operands.push_back(storage->self);
  } else if (auto *construct = dyn_cast<ConstructExpr>(expr)) {
    operands = construct->args;
    operands.push_back(construct->filler);
  }
  return operands;
}

Expr *shader::frontend::findSubexpr(Expr *root,
                                    llvm::function_ref<bool(Expr *)> matches) {
  ExprList pending = {root};
  while (!pending.empty()) {
    Expr *next = pending.pop_back_val();
    if (!next)
      continue;
    if (matches(next))
      return next;
    pending.append(getOperands(next));
  }
  return nullptr;
}
