// Takes a function out of SSA form: gives a variable to each value that is not
// folded into an expression.

#include "Variables.h"

#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

Variables::Variables(FuncOp function, const Folding &folding)
    : folding(folding) {
  visit(function.front());
}

void Variables::assign(Value value, Variable *variable) {
  if (!variable)
    variable = &storage.emplace_back(Variable{nullptr, value.getType()});
  if (!variable->name)
    variable->name = getValueName(value);
  if (variable->name)
    byName.insert(variable->name, variable);
  assigned[value] = variable;
  holders.insert(variable, value);
}

/// Whether `op` may leave `value` in `variable`.
bool Variables::canTake(Variable *variable, Value value, Operation *op) const {
  if (!variable || variable->type != value.getType() ||
      !holders.count(variable))
    return false;
  StringAttr name = getValueName(value);
  Value holder = holders.lookup(variable);
  if (!holder)
    return true;
  return (!name || !variable->name || name == variable->name) &&
         holder.getDefiningOp() != op && !folding.isLiveAfter(holder, op);
}

/// `related` are the values whose variables are worth taking over.
void Variables::assignResult(OpResult result, ArrayRef<Value> related) {
  Operation *op = result.getOwner();
  for (Value value : related)
    if (Variable *variable = assigned.lookup(value);
        canTake(variable, result, op))
      return assign(result, variable);
  // An `insert` takes two steps, and the first might clobber an operand.
  StringAttr name = getValueName(result);
  Variable *namesake = name && !isa<InsertOp>(op) && !folding.isList(op)
                           ? byName.lookup(name)
                           : nullptr;
  assign(result, canTake(namesake, result, op) && holders.lookup(namesake)
                     ? namesake
                     : nullptr);
}

void Variables::visitLoop(LoopOp loop) {
  std::optional<Folding::Counter> counter = folding.getCounter(loop);
  SmallVector<Variable *> carried;
  for (auto [argument, init] :
       llvm::zip(loop.getBody()->getArguments(), loop.getInits())) {
    Variable *variable = assigned.lookup(init);
    bool keeps = variable && holders.lookup(variable) == init &&
                 (!counter || counter->variable != argument) &&
                 canTake(variable, argument, loop) &&
                 !folding.isUsedWithin(init, loop);
    assign(argument, keeps ? variable : nullptr);
    carried.push_back(assigned[argument]);
  }
  visit(*loop.getBody());
  for (Variable *variable : carried)
    holders.insert(variable, nullptr);
}

/// Whether `value` is on its way round a loop or out of a branch.
static bool isHandedOn(Value value) {
  return llvm::any_of(value.getUsers(),
                      llvm::IsaPred<YieldOp, ContinueOp, BreakOp>);
}

void Variables::visit(Operation *op) {
  if (auto loop = dyn_cast<LoopOp>(op))
    visitLoop(loop);
  else
    for (Region &region : op->getRegions())
      visit(region.front());

  for (OpResult result : op->getResults()) {
    if (!folding.isUsed(result) || isa<RefType>(result.getType()))
      continue;
    SmallVector<Value, 4> related;
    for (Operation *exit : folding.getExits(op))
      related.push_back(exit->getOperand(result.getResultNumber()));
    if (auto insert = dyn_cast<InsertOp>(op))
      related.push_back(insert.getAggregate());
    else if (isa<AddOp, SubOp, MulOp, SelectOp>(op) && isHandedOn(result))
      llvm::append_range(related, op->getOperands());
    assignResult(result, related);
  }
}

void Variables::visit(Block &block) {
  llvm::ScopedHashTableScope holderScope(holders);
  llvm::ScopedHashTableScope nameScope(byName);
  for (Operation &op : block)
    if (folding.isStatement(&op))
      visit(&op);
}
