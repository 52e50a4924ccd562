// Emits `switch`. The op has neither fall-through nor `break`, so the cases are
// emitted first, inside a loop that runs once, and what they turn out to do
// decides the shape:
//
//   every case ends in a jump       switch %x  case [1] {A}  default {B}
//   one falls through               %first = switch %x ...
//                                   if %first <= 0 {A}   if %first <= 1 {B}
//
// The loop goes again unless some `break` is not the last thing in its case.

#include "FunctionEmitter.h"

using namespace shader::frontend;

/// A run of labels, and the statements up to the next label.
struct FunctionEmitter::Case {
  SmallVector<IntVal *, 1> values;
  bool isDefault = false;
  SmallVector<Stmt *> statements;
  std::unique_ptr<mlir::Region> region = std::make_unique<mlir::Region>();
  bool fallsThrough = false;
};

void FunctionEmitter::emitCase(Case &branch, ir::LoopOp exit) {
  branch.fallsThrough = emitInto(&branch.region->emplaceBlock(),
                                 [&] { emitStatements(branch.statements); });
  // A variable that one case declares is in scope in the later ones.
  for (Stmt *statement : branch.statements)
    if (auto *declarations = dyn_cast<DeclStmt>(statement))
      for (Decl *decl : declarations->decls)
        if (Value place = locals.lookup(decl);
            place && place.getDefiningOp<ir::VarOp>() &&
            !cast<VarDecl>(decl)->type->hasOpenedType)
          place.getDefiningOp()->moveBefore(exit);
}

/// Makes a region for each case but the default, in order, then one for that.
ir::SwitchOp FunctionEmitter::createSwitch(Value selector,
                                           llvm::MutableArrayRef<Case> cases,
                                           mlir::TypeRange types) {
  SmallVector<mlir::Attribute> labels;
  for (Case &branch : cases)
    if (!branch.isDefault)
      labels.push_back(builder.getDenseI64ArrayAttr(llvm::map_to_vector(
          branch.values, [](IntVal *value) { return value->number; })));
  return create<ir::SwitchOp>(types, selector, builder.getArrayAttr(labels));
}

/// The number of the case to start at; the number of cases if there is none.
mlir::Value FunctionEmitter::emitFirstCase(Value selector,
                                           llvm::MutableArrayRef<Case> cases) {
  mlir::Type type = module.getScalarType(ScalarKind::Int32);
  int64_t fallback =
      llvm::find_if(cases, [](Case &branch) { return branch.isDefault; }) -
      cases.begin();
  if (!hasConstantLabels(cases)) {
    Value first = createInteger(type, fallback);
    for (auto [number, branch] : llvm::enumerate(cases))
      for (IntVal *value : branch.values) {
        Value label = emitCompileTime(module.lower(value), selector.getType());
        Value matches =
            create<ir::CompareOp>(ir::Predicate::Equal, selector, label);
        first = create<ir::SelectOp>(
            matches, createInteger(type, static_cast<int64_t>(number)), first);
      }
    return first;
  }
  ir::SwitchOp choice = createSwitch(selector, cases, type);
  mlir::Region *next = choice.getCases().begin();
  auto yield = [&](mlir::Region &region, int64_t number) {
    emitInto(&region.front(),
             [&] { create<ir::YieldOp>(createInteger(type, number)); });
  };
  for (auto [number, branch] : llvm::enumerate(cases))
    if (!branch.isDefault)
      yield(*next++, static_cast<int64_t>(number));
  yield(*next, fallback);
  return choice.getResult(0);
}

bool FunctionEmitter::hasConstantLabels(ArrayRef<Case> cases) {
  return llvm::all_of(cases, [](const Case &branch) {
    return llvm::all_of(branch.values, llvm::IsaPred<ConstantInt>);
  });
}

/// Returns whether control can reach the end.
bool FunctionEmitter::joinByFallingThrough(Value selector,
                                           llvm::MutableArrayRef<Case> cases) {
  Value first = emitFirstCase(selector, cases);
  bool hasDefault =
      llvm::any_of(cases, [](Case &branch) { return branch.isDefault; });
  for (auto [number, branch] : llvm::enumerate(cases)) {
    Value limit = createInteger(first.getType(), static_cast<int64_t>(number));
    auto guard = create<ir::IfOp>(
        mlir::TypeRange(),
        create<ir::CompareOp>(ir::Predicate::LessEqual, first, limit));
    guard.getThenRegion().takeBody(*branch.region);
    emitInto(guard.getElseBlock(), {});
  }
  return !hasDefault || cases.back().fallsThrough;
}

/// Returns whether control can reach the end.
bool FunctionEmitter::joinBySwitch(Value selector,
                                   llvm::MutableArrayRef<Case> cases,
                                   ir::LoopOp exit) {
  ir::SwitchOp choice = createSwitch(selector, cases, {});
  emitInto(&choice.getCases().back().front(), {});
  mlir::Region *next = choice.getCases().begin();
  for (Case &branch : cases) {
    mlir::Operation *last = &branch.region->front().back();
    if (jumpTargets.lookup(last) == exit) {
      jumpTargets.erase(last);
      --breakCounts[exit];
      last->erase();
      emitInto(&branch.region->front(), {});
    }
    (branch.isDefault ? choice.getCases().back() : *next++)
        .takeBody(*branch.region);
  }
  return llvm::any_of(choice.getCases(), [](mlir::Region &region) {
    return isa<ir::YieldOp>(region.front().back());
  });
}

/// Also emits the declarations before the first label.
SmallVector<FunctionEmitter::Case, 0>
FunctionEmitter::collectCases(SwitchStmt *statement) {
  SmallVector<Case, 0> cases;
  for (Stmt *item : statement->body->statements) {
    auto *label = dyn_cast<CaseStmt>(item);
    if (label && (cases.empty() || !cases.back().statements.empty()))
      cases.emplace_back();
    if (label && label->value)
      cases.back().values.push_back(resolve(label->value));
    else if (label)
      cases.back().isDefault = true;
    else if (!cases.empty())
      cases.back().statements.push_back(item);
    else if (isa<DeclStmt>(item))
      emitStmt(item);
  }
  return cases;
}

void FunctionEmitter::emitSwitch(SwitchStmt *statement) {
  Value selector = emitValue(statement->selector);
  SmallVector<Case, 0> cases = collectCases(statement);
  if (cases.empty())
    return;

  auto exit = create<ir::LoopOp>(mlir::TypeRange(), mlir::ValueRange());
  Scope target = {scope, statement, exit};
  llvm::SaveAndRestore<const Scope *> inside(scope, &target);
  for (Case &branch : cases)
    emitCase(branch, exit);

  builder.setInsertionPointToEnd(exit.getBody());
  bool fallsThrough = llvm::any_of(
      llvm::drop_end(cases), [](Case &branch) { return branch.fallsThrough; });
  bool goesOn = fallsThrough || !hasConstantLabels(cases)
                    ? joinByFallingThrough(selector, cases)
                    : joinBySwitch(selector, cases, exit);
  bool needsLoop = isBrokenOutOf(exit);
  if (!goesOn)
    create<ir::UnreachableOp>();
  else if (needsLoop)
    createBreak(exit);
  mlir::Block *block = exit->getBlock();
  if (!needsLoop) {
    block->getOperations().splice(block->end(),
                                  exit.getBody()->getOperations());
    breakCounts.erase(exit);
    exit.erase();
  }
  builder.setInsertionPointToEnd(block);
}
