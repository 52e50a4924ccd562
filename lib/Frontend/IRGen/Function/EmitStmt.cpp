// Emits blocks, declarations, `if`s and loops. Code after a jump is dropped.

#include "FunctionEmitter.h"

#include "ShaderDialect/Dialect/TargetOps.h"

#include "ShaderDialect/Frontend/AST/Traversal.h"

using namespace shader::frontend;

bool FunctionEmitter::isTerminated() const {
  mlir::Block *block = builder.getInsertionBlock();
  return !block->empty() &&
         block->back().hasTrait<mlir::OpTrait::IsTerminator>();
}

bool FunctionEmitter::emitInto(mlir::Block *block,
                               llvm::function_ref<void()> emit) {
  mlir::OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(block);
  if (emit)
    emit();
  if (isTerminated())
    return false;
  create<ir::YieldOp>();
  return true;
}

void FunctionEmitter::emitIf(Value condition,
                             llvm::function_ref<void()> emitThen,
                             llvm::function_ref<void()> emitElse) {
  auto choice = create<ir::IfOp>(mlir::TypeRange(), condition);
  bool thenGoesOn = emitInto(choice.getThenBlock(), emitThen);
  if (!emitInto(choice.getElseBlock(), emitElse) && !thenGoesOn)
    create<ir::UnreachableOp>();
}

mlir::Value FunctionEmitter::emitChoice(Value condition,
                                        llvm::function_ref<Value()> emitThen,
                                        llvm::function_ref<Value()> emitElse) {
  // The type is only known once a side is emitted.
  mlir::Region sides[2];
  mlir::Type type;
  for (auto [side, emit] :
       llvm::zip_equal(sides, std::array{emitThen, emitElse}))
    emitInto(&side.emplaceBlock(), [&] {
      Value value = emit();
      type = value.getType();
      create<ir::YieldOp>(value);
    });
  auto choice = create<ir::IfOp>(type, condition);
  choice.getThenRegion().takeBody(sides[0]);
  choice.getElseRegion().takeBody(sides[1]);
  return choice.getResult(0);
}

void FunctionEmitter::emitStatements(ArrayRef<Stmt *> statements) {
  const Scope *outer = scope;
  for (Stmt *statement : statements)
    if (statement && !isTerminated())
      emitStmt(statement);
  for (; scope != outer; scope = scope->outer)
    emitDeferred(scope);
}

void FunctionEmitter::emitStaticLocal(VarDecl *variable) {
  if (!variable->init)
    return;
  DeclRef ref = resolve(getIdentityRef(checker, variable));
  Value guard = emitGlobalRef(ref, Form::Guard);
  emitIf(create<ir::LoadOp>(guard), {}, [&] {
    Value value = emitValue(variable->init);
    store(value, emitGlobalRef(ref));
    store(createInteger(builder.getI1Type(), 1), guard);
  });
}

void FunctionEmitter::emitLocal(VarDecl *variable) {
  LocationScope at(*this, variable->loc);
  if (getStorage(variable) != Storage::Automatic)
    return emitStaticLocal(variable);
  // The type may mention an existential that the initializer opens.
  Value value = variable->init ? emitValue(variable->init) : Value();
  annotate(variable->type);
  if (value && (isa<mlir::FunctionType>(value.getType()) ||
                (strings.contains(value) && isConstant(variable)))) {
    locals[variable] = value;
    return;
  }
  Value place = createVar(lowerType(variable->type), variable);
  locals[variable] = place;
  if (value)
    store(value, place);
  bindOpenedType(variable);
}

void FunctionEmitter::emitLoopTest(LoopStmt *statement, ir::LoopOp loop) {
  auto *literal = dyn_cast_if_present<IntLiteralExpr>(statement->condition);
  if (literal && literal->value == 0)
    createBreak(loop);
  else if (statement->condition && !literal)
    emitIf(emitValue(statement->condition), {}, [&] { createBreak(loop); });
}

static ir::Unrolling getUnrolling(const Modifiers &modifiers) {
  if (modifiers.find("ForceUnroll"))
    return ir::Unrolling::Force;
  if (modifiers.find("unroll"))
    return ir::Unrolling::Hint;
  return modifiers.find("loop") ? ir::Unrolling::Never : ir::Unrolling::Default;
}

/// Whether `step` is short, and makes no call, which might depend on which
/// lanes make it together.
static bool mayBeRepeated(Expr *step) {
  constexpr unsigned maxParts = 64;
  unsigned parts = 0;
  return !findSubexpr(step, [&](Expr *part) {
    return isa<InvokeExpr>(part) || ++parts > maxParts;
  });
}

/// The step is emitted at each `continue` if it may be; otherwise it follows a
/// loop around the body that runs once.
void FunctionEmitter::emitLoopBody(LoopStmt *statement, Scope &target) {
  auto emitBody = [&] {
    emitScoped(statement->body);
    if (!isTerminated())
      emitContinue(statement);
  };
  if (!statement->isContinued ||
      mayBeRepeated(statement->testsLast ? statement->condition
                                         : statement->step))
    return emitBody();
  target.iteration = create<ir::LoopOp>(mlir::TypeRange(), mlir::ValueRange());
  emitInto(target.iteration.getBody(), emitBody);
  if (isBrokenOutOf(std::exchange(target.iteration, {})))
    emitContinue(statement);
  else
    create<ir::UnreachableOp>();
}

void FunctionEmitter::emitLoop(LoopStmt *statement) {
  if (statement->init)
    emitStmt(statement->init);
  auto loop = create<ir::LoopOp>(mlir::TypeRange(), mlir::ValueRange());
  if (ir::Unrolling unrolling = getUnrolling(statement->modifiers);
      unrolling != ir::Unrolling::Default)
    loop.setUnrolling(unrolling);
  if (Attribute *bound = statement->modifiers.find("MaxIters");
      bound && !bound->values.empty() && bound->values[0])
    loop.setMaxItersAttr(lower(bound->values[0]));

  Scope target = {scope, statement, loop};
  llvm::SaveAndRestore<const Scope *> inside(scope, &target);
  emitInto(loop.getBody(), [&] {
    if (!statement->testsLast)
      emitLoopTest(statement, loop);
    emitLoopBody(statement, target);
  });
  if (!isBrokenOutOf(loop))
    create<ir::UnreachableOp>();
}

/// Emits a chain of `if`s, which linking resolves.
void FunctionEmitter::emitStageCases(ArrayRef<TargetSwitchStmt::Case> cases,
                                     BlockStmt *otherwise) {
  if (cases.empty())
    return emitScoped(otherwise);
  const TargetSwitchStmt::Case &first = cases.consume_front();
  if (first.body == otherwise)
    return emitStageCases(cases, otherwise);
  emitIf(
      create<ir::InStageOp>(builder.getStrArrayAttr(first.targets)),
      [&] { emitScoped(first.body); },
      [&] { emitStageCases(cases, otherwise); });
}

void FunctionEmitter::emitStageCases(TargetSwitchStmt *statement) {
  SmallVector<StringRef> stages;
  BlockStmt *last = nullptr;
  for (const TargetSwitchStmt::Case &branch : statement->cases) {
    if (llvm::is_contained(branch.targets, "default"))
      return emitStageCases(statement->cases, branch.body);
    llvm::append_range(stages, branch.targets);
    last = branch.body;
  }
  create<ir::StaticAssertOp>(
      create<ir::InStageOp>(builder.getStrArrayAttr(stages)),
      "this code has no case for the entry point's stage");
  emitStageCases(statement->cases, last);
}

void FunctionEmitter::emitTargetCases(TargetSwitchStmt *statement) {
  if (statement->isByStage)
    return emitStageCases(statement);
  SmallVector<StringRef> targets;
  SmallVector<BlockStmt *> bodies;
  for (const TargetSwitchStmt::Case &branch : statement->cases) {
    llvm::append_range(targets, branch.targets);
    bodies.resize(targets.size(), branch.body);
  }
  auto choice = create<ir::TargetSwitchOp>(builder.getStrArrayAttr(targets),
                                           targets.size());
  bool goesOn = targets.empty();
  BlockStmt *previous = nullptr;
  for (auto [body, region] : llvm::zip_equal(bodies, choice.getCases())) {
    bool isRepeat = std::exchange(previous, body) == body;
    llvm::SaveAndRestore inside(inliningDepth,
                                inliningDepth + (isRepeat ? 1 : 0));
    goesOn |= emitInto(&region.emplaceBlock(), [&] {
      if (!isRepeat || mayInline())
        emitScoped(body);
    });
  }
  if (!goesOn)
    create<ir::UnreachableOp>();
}

/// One with an early `break` sits in a loop that runs once.
void FunctionEmitter::emitTargetSwitch(TargetSwitchStmt *statement) {
  if (!statement->isBrokenOutOf)
    return emitTargetCases(statement);
  auto exit = create<ir::LoopOp>(mlir::TypeRange(), mlir::ValueRange());
  Scope target = {scope, statement, exit};
  llvm::SaveAndRestore<const Scope *> inside(scope, &target);
  emitInto(exit.getBody(), [&] {
    emitTargetCases(statement);
    if (!isTerminated())
      createBreak(exit);
  });
  if (!isBrokenOutOf(exit))
    create<ir::UnreachableOp>();
}

void FunctionEmitter::emitStmt(Stmt *statement) {
  LocationScope at(*this, statement->loc);
  switch (statement->kind) {
  case StmtKind::Block:
    return emitStatements(cast<BlockStmt>(statement)->statements);
  case StmtKind::Decl:
    for (Decl *decl : cast<DeclStmt>(statement)->decls)
      if (auto *variable = dyn_cast<VarDecl>(decl))
        emitLocal(variable);
    return;
  case StmtKind::Expr:
    emitExpr(cast<ExprStmt>(statement)->expr);
    return;
  case StmtKind::If: {
    auto *branch = cast<IfStmt>(statement);
    return emitIf(
        emitValue(branch->condition), [&] { emitScoped(branch->thenBody); },
        [&] { emitScoped(branch->elseBody); });
  }
  case StmtKind::Loop:
    return emitLoop(cast<LoopStmt>(statement));
  case StmtKind::Switch:
    return emitSwitch(cast<SwitchStmt>(statement));
  case StmtKind::Case:
    return module.reportUnsupported("a 'case' label within another statement");
  case StmtKind::Break:
    if (const Scope *target = unwindTo(cast<BreakStmt>(statement)->target);
        !isTerminated())
      createBreak(target->loop);
    return;
  case StmtKind::Continue:
    return emitContinue(cast<ContinueStmt>(statement)->target);
  case StmtKind::Return:
    return emitReturnStmt(cast<ReturnStmt>(statement));
  case StmtKind::Discard:
    create<ir::DiscardOp>();
    return;
  case StmtKind::Defer:
    scope = module.ast.create<Scope>(Scope{scope, statement});
    return;
  case StmtKind::Throw:
    return emitThrow(emitValue(cast<ThrowStmt>(statement)->value),
                     cast<ThrowStmt>(statement)->handler);
  case StmtKind::Catch:
    return emitCatch(cast<CatchStmt>(statement));
  case StmtKind::TargetSwitch:
    return emitTargetSwitch(cast<TargetSwitchStmt>(statement));
  case StmtKind::IntrinsicAsm:
    return emitTargetCode(cast<IntrinsicAsmStmt>(statement)->text);
  }
}
