// Emits the ways out of a scope: `break`, `continue`, `return` and errors. Each
// first runs the `defer`s that it passes.

#include "FunctionEmitter.h"

using namespace shader::frontend;

void FunctionEmitter::emitDeferred(const Scope *deferred) {
  auto *statement = dyn_cast<DeferStmt>(deferred->statement);
  if (!statement || !mayInline())
    return;
  llvm::SaveAndRestore inside(inliningDepth, inliningDepth + 1);
  llvm::SaveAndRestore outside(scope, deferred->outer);
  emitScoped(statement->body);
}

/// Returns the scope of `target`; a null target is the function.
const FunctionEmitter::Scope *FunctionEmitter::unwindTo(const Stmt *target) {
  const Scope *current = scope;
  for (; current && current->statement != target; current = current->outer)
    emitDeferred(current);
  return current;
}

void FunctionEmitter::createBreak(ir::LoopOp loop) {
  jumpTargets[create<ir::BreakOp>(mlir::ValueRange(), mlir::IntegerAttr())] =
      loop;
  ++breakCounts[loop];
}

void FunctionEmitter::emitContinue(LoopStmt *target) {
  const Scope *loop = unwindTo(target);
  if (isTerminated())
    return;
  if (loop->iteration)
    return createBreak(loop->iteration);
  llvm::SaveAndRestore outside(scope, loop);
  if (target->step)
    emitExpr(target->step);
  if (target->testsLast)
    emitLoopTest(target, loop->loop);
  if (!isTerminated())
    jumpTargets[create<ir::ContinueOp>(mlir::ValueRange(),
                                       mlir::IntegerAttr())] = loop->loop;
}

void FunctionEmitter::emitReturn(Value value) {
  unwindTo(nullptr);
  if (isTerminated())
    return;
  if (op.getNumResults() == 0) {
    create<ir::ReturnOp>();
    return;
  }
  mlir::Type type = op.getResultTypes().front();
  if (!value && isa<ConstructorDecl>(function))
    value = load(thisPlace);
  if (function->errorType) {
    auto zeroAt = [&](OutcomeField field) {
      return createZero(ir::getElementTypeAt(type, field));
    };
    value = construct(type, {value ? value : zeroAt(OutcomeValue),
                             zeroAt(OutcomeError), zeroAt(OutcomeFailed)});
  }
  create<ir::ReturnOp>(value ? value : createZero(type));
}

void FunctionEmitter::emitReturnStmt(ReturnStmt *statement) {
  if (!statement->value)
    return emitReturn(Value());
  if (!isRefAccessor(function))
    return emitReturn(isVoid(statement->value->type)
                          ? emitExpr(statement->value)
                          : emitValue(statement->value));
  mlir::Type pointer = op.getResultTypes().front();
  Value place = emitPlace(statement->value, Use::Modify).value;
  if (place && isa<ir::RefType>(place.getType()))
    emitReturn(create<ir::AddressOfOp>(pointer, place));
  else
    emitReturn(reportUnsupported("a reference to something that has no address",
                                 pointer));
}

void FunctionEmitter::emitThrow(Value error, CatchStmt *handler) {
  const Scope *target = unwindTo(handler);
  if (isTerminated())
    return;
  if (target) {
    if (target->error)
      store(error, target->error);
    return createBreak(target->loop);
  }
  mlir::Type type = op.getResultTypes().front();
  create<ir::ReturnOp>(
      construct(type, {createZero(ir::getElementTypeAt(type, OutcomeValue)),
                       error, createInteger(builder.getI1Type(), 1)}));
}

/// loop { loop { body; break out of both }  handler; break }, where an error
/// breaks out of the inner loop.
void FunctionEmitter::emitCatch(CatchStmt *statement) {
  Value error;
  if (VarDecl *variable = statement->error)
    error = locals[variable] =
        createVar(lowerType(variable->type), variable->name);
  auto whole = create<ir::LoopOp>(mlir::TypeRange(), mlir::ValueRange());
  auto emitAndLeave = [&](Stmt *body) {
    emitScoped(body);
    if (!isTerminated())
      createBreak(whole);
  };
  emitInto(whole.getBody(), [&] {
    auto attempt = create<ir::LoopOp>(mlir::TypeRange(), mlir::ValueRange());
    emitInto(attempt.getBody(), [&] {
      Scope target = {scope, statement, attempt, error};
      llvm::SaveAndRestore<const Scope *> inside(scope, &target);
      emitAndLeave(statement->body);
    });
    if (!isBrokenOutOf(attempt)) {
      create<ir::UnreachableOp>();
      return;
    }
    if (statement->error)
      bindOpenedType(statement->error);
    emitAndLeave(statement->handler);
  });
  if (!isBrokenOutOf(whole))
    create<ir::UnreachableOp>();
}

mlir::Value FunctionEmitter::emitTry(TryExpr *expr) {
  Value outcome = emitValue(expr->operand);
  auto getField = [&](OutcomeField field) {
    return create<ir::ExtractOp>(outcome, ir::PathStep(field));
  };
  emitIf(getField(OutcomeFailed),
         [&] { emitThrow(getField(OutcomeError), expr->handler); });
  return getField(OutcomeValue);
}
