// Takes a function out of SSA form: gives a variable to each value that is not
// folded into an expression.

#include "ShaderDialect/Conversion/SlangIRToEmitC/Variables.h"

#include "Sinking.h"

#include "ShaderDialect/Dialect/Precision.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

/// Whether `parameter` is only loaded once on entry, and stored at each return.
static bool isCopiedInAndOut(BlockArgument parameter, size_t returns) {
  size_t loads = 0;
  DenseSet<Operation *> exits;
  for (Operation *user : parameter.getUsers()) {
    if (isa<LoadOp>(user) && user->getBlock() == parameter.getOwner()) {
      ++loads;
      continue;
    }
    Operation *next = user;
    while (isa<StoreOp>(next))
      next = next->getNextNode();
    if (next == user || !isa<ReturnOp>(next) || !exits.insert(next).second)
      return false;
  }
  return loads == 1 && exits.size() == returns;
}

Variables::Variables(FuncOp function, const Folding &folding)
    : folding(folding) {
  size_t returns = 0;
  function.walk([&](ReturnOp) { ++returns; });
  {
    llvm::ScopedHashTableScope holderScope(holders);
    llvm::ScopedHashTableScope nameScope(byName);
    for (BlockArgument parameter : function.getArguments())
      if (isa<RefType>(parameter.getType()) &&
          isCopiedInAndOut(parameter, returns)) {
        assign(parameter, nullptr);
        storage.back().parameter = parameter;
      }
    visit(function.front());
  }
  if (!clobbersParameter)
    return;
  assigned.clear();
  visit(function.front());
}

Variable *Variables::find(Value value) const {
  Variable *first = assigned.lookup(value), *last = first;
  while (Variable *next = absorbed.lookup(last))
    last = next;
  while (first != last)
    first = std::exchange(absorbed[first], last);
  return last;
}

const Variable *Variables::get(Value value) const { return find(value); }

bool Variables::isIn(Value value, const Variable *variable) const {
  auto load = value.getDefiningOp<LoadOp>();
  return find(load && !find(value) ? load.getRef() : value) == variable;
}

void Variables::assign(Value value, Variable *variable) {
  auto ref = dyn_cast<RefType>(value.getType());
  if (variable)
    variable->isShared = true;
  else
    variable = &storage.emplace_back(
        Variable{nullptr, ref ? ref.getValueType() : value.getType()});
  if (!variable->name)
    variable->name = getValueName(value);
  if (variable->name)
    byName.insert(variable->name, variable);
  variable->isPrecise |= isPrecise(value.getDefiningOp());
  assigned[value] = variable;
  holders.insert(variable, value);
}

/// Whether `op` may leave `value` in `variable`.
bool Variables::canTake(Variable *variable, Value value, Operation *op) const {
  if (!variable || variable->type != value.getType() ||
      !holders.count(variable) || (variable->parameter && isPrecise(op)))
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
    if (Variable *variable = find(value); canTake(variable, result, op))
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

/// With a new variable for `result`, a branch can compute it there directly.
void Variables::absorbBranches(OpResult result) {
  Variable *outer = find(result);
  if (outer->isShared || !isa<ConditionalOpInterface>(result.getOwner()))
    return;
  for (Operation *exit : folding.getExits(result.getOwner())) {
    Variable *inner = find(exit->getOperand(result.getResultNumber()));
    if (!inner || holders.count(inner) ||
        (inner->name && outer->name && inner->name != outer->name))
      continue;
    absorbed[inner] = outer;
    outer->isShared = true;
    outer->isPrecise |= inner->isPrecise;
    if (!outer->name)
      outer->name = inner->name;
  }
}

void Variables::visitStore(StoreOp store) {
  Value ref = store.getRef(), value = store.getValue();
  Variable *target = find(ref), *source = find(value);
  if (!target)
    return;
  if (target->parameter) {
    Value holder = holders.lookup(target);
    clobbersParameter |=
        source != target && holder && folding.isLiveAfter(holder, store);
  } else if (source && holders.lookup(source) == value &&
             !folding.isLiveAfter(value, store)) {
    // `target` is now never declared, so no later value may take it.
    holders.insert(target, nullptr);
    assign(ref, source);
  }
}

/// Returns whether the value can stay where it is loaded from.
bool Variables::visitLoad(LoadOp load) {
  Value ref = load.getRef();
  Variable *variable = find(ref);
  if (!variable ||
      (ref != variable->parameter && folding.isLiveAfter(ref, load)))
    return false;
  assign(load, variable);
  return true;
}

void Variables::visitLoop(LoopOp loop) {
  std::optional<Folding::Counter> counter = folding.getCounter(loop);
  SmallVector<Variable *> carried;
  for (auto [argument, init] :
       llvm::zip(loop.getBody()->getArguments(), loop.getInits())) {
    Variable *variable = find(init);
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
                      llvm::IsaPred<YieldOp, LoopExitOpInterface>);
}

void Variables::visit(Operation *op) {
  if (auto store = dyn_cast<StoreOp>(op))
    return visitStore(store);
  if (auto load = dyn_cast<LoadOp>(op); load && visitLoad(load))
    return;
  if (auto var = dyn_cast<VarOp>(op))
    if (isCallTemporary(var) && var->user_begin()->getBlock() == op->getBlock())
      return assign(var, nullptr);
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
    absorbBranches(result);
  }
}

void Variables::visit(Block &block) {
  llvm::ScopedHashTableScope holderScope(holders);
  llvm::ScopedHashTableScope nameScope(byName);
  for (Operation &op : block)
    if (folding.isStatement(&op))
      visit(&op);
}
