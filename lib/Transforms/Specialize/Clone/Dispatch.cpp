// Repeats the ops that depend on an opened existential for each of its cases.
//
//   %m = open_existential %e        %tag = case_tag %e
//   %f = lookup_witness #m, "f"     switch %tag
//   %r = call_indirect %f(%m)       case [1] { call @A.f(case_value 1, %e) }
//                                   default  { call @B.f(case_value 2, %e) }
//
// The code between such ops is not repeated. Code size therefore does not
// multiply with each opened value, and a barrier between two calls stays
// uniform. A result leaves its switch through a variable, one for each type
// that it may have. References and functions cannot be stored, so the ops that
// produce them are *deferred*: they are cloned again at each use.

#include "BodyCloner.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;

static bool givesReferenceOrFunction(Operation *op) {
  return op->getNumResults() == 1 &&
         isa<RefType, FunctionType>(op->getResult(0).getType());
}

/// Whether `op` is cheap enough to repeat so that two dispatches become one.
static bool isFiller(Operation *op) {
  return op->getNumRegions() == 0 && !givesReferenceOrFunction(op) &&
         !op->hasTrait<OpTrait::IsTerminator>() &&
         (isa<LoadOp>(op) || isPure(op));
}

BodyCloner::Openings BodyCloner::getOpenings(Operation *op) {
  Openings openings;
  auto open = dyn_cast<OpenExistentialOp>(op);
  if (open ? knownCases.contains(open.getInput()) : openingsByName.empty())
    return openings;

  auto addThoseOf = [&](Operation *source) {
    if (auto found = deferred.find(source); found != deferred.end())
      for (OpenExistentialOp opening : found->second)
        if (!boundTags.contains(opening))
          openings.insert(opening);
  };
  auto addMentioned = [&](auto term) {
    for (StringAttr name : specializer.getEvaluator().getFreeNames(term))
      if (OpenExistentialOp opening = openingsByName.lookup(name))
        addThoseOf(opening);
  };
  for (Value operand : op->getOperands()) {
    addMentioned(operand.getType());
    if (Operation *source = operand.getDefiningOp())
      addThoseOf(source);
  }
  // It comes last, since its type may depend on the case of another opening.
  if (open) {
    openings.insert(open);
    return openings;
  }
  for (Type type : op->getResultTypes())
    addMentioned(type);
  if (op->getPropertiesStorageSize() != 0)
    if (Attribute attributes = op->getPropertiesAsAttribute())
      addMentioned(attributes);
  return openings;
}

bool BodyCloner::defer(Operation *op, const Openings &openings) {
  auto store = dyn_cast<StoreOp>(op);
  if (store && store.getValue().getDefiningOp<OpenExistentialOp>() &&
      isOnlyAssignment(store)) {
    copies[store.getRef()] = store.getValue();
    return true;
  }
  if (auto open = dyn_cast<OpenExistentialOp>(op)) {
    openingsByName[open.getType().getName()] = open;
    for (Attribute witness : open.getWitnesses())
      openingsByName[getParameterName(witness)] = open;
  } else if (!givesReferenceOrFunction(op) &&
             !(isa<LoadOp>(op) && copies.contains(op->getOperand(0)))) {
    return false;
  }
  deferred[op] = openings;
  forget(op->getResult(0));
  if (isa<VarOp>(op))
    storage[op->getResult(0)] = {.block = builder.getInsertionBlock()};
  return true;
}

LogicalResult BodyCloner::cloneDispatched(Block::iterator &first,
                                          const Openings &openings) {
  if (defer(&*first, openings)) {
    ++first;
    return success();
  }
  Block *block = first->getBlock();
  llvm::SmallSetVector<Operation *, 8> run;
  SmallVector<Operation *> fillers;
  for (auto next = first; &*next != &block->back(); ++next) {
    Openings own = getOpenings(&*next);
    if (own.empty() && isFiller(&*next)) {
      fillers.push_back(&*next);
      continue;
    }
    if (own.empty() || !llvm::all_of(own, [&](OpenExistentialOp opening) {
          return openings.contains(opening);
        }))
      break;
    if (defer(&*next, own))
      continue;
    run.insert_range(std::exchange(fillers, {}));
    run.insert(&*next);
    first = std::next(next);
  }

  SmallVector<Value> escaping;
  for (Operation *op : run)
    for (Value result : op->getResults())
      if (llvm::any_of(result.getUsers(), [&](Operation *user) {
            return !run.contains(block->findAncestorOpInBlock(*user));
          }))
        escaping.push_back(result);
  for (Value result : escaping)
    storage[result] = {.block = builder.getInsertionBlock()};

  specializer.getSite().loc = run.front()->getLoc();
  LogicalResult result = dispatch(openings.getArrayRef(), [&] {
    for (Operation *op : run)
      if (!hasExited() && failed(cloneOp(op)))
        return failure();
    for (Value value : hasExited() ? ArrayRef<Value>() : escaping) {
      Value clone = lookup(value);
      if (!clone)
        return failure();
      StoreOp::create(builder, value.getLoc(), clone,
                      getVariable(value, RefType::get(clone.getType())));
    }
    return success();
  });
  for (Operation *op : run)
    for (Value value : op->getResults())
      forget(value);
  return result;
}

void BodyCloner::bindCase(OpenExistentialOp open, Case held, Bindings &scope) {
  scope.bind(open.getType().getName(), TypeAttr::get(held.type));
  for (auto [name, witness] : llvm::zip(open.getWitnesses(), held.witnesses))
    scope.bind(getParameterName(name), witness);
}

LogicalResult BodyCloner::dispatch(ArrayRef<OpenExistentialOp> openings,
                                   function_ref<LogicalResult()> cloneCase) {
  if (openings.empty())
    return cloneCase();
  OpenExistentialOp open = openings.front();
  Location loc = specializer.getSite().loc;
  Value input = lookup(open.getInput());
  if (!input)
    return failure();
  specializer.getSite().loc = loc;
  SmallVector<Case> cases = specializer.getCases().getForDispatch(
      cast<ExistentialType>(input.getType()));

  SwitchOp branch;
  if (cases.size() > 1) {
    SmallVector<Attribute> labels;
    for (int64_t tag = 1; tag < static_cast<int64_t>(cases.size()); ++tag)
      labels.push_back(builder.getDenseI64ArrayAttr(tag));
    branch = SwitchOp::create(
        builder, loc, TypeRange(),
        CaseTagOp::create(builder, loc, builder.getIntegerType(32, false),
                          input),
        builder.getArrayAttr(labels));
  }
  llvm::scope_exit unbind([&] { boundTags.erase(open); });
  for (auto [index, held] : llvm::enumerate(cases)) {
    Bindings inner = bindings->fork();
    bindCase(open, held, inner);
    llvm::SaveAndRestore nested(bindings, &inner);
    boundTags[open] = index + 1;

    OpBuilder::InsertionGuard guard(builder);
    if (branch)
      builder.setInsertionPointToEnd(&branch.getCases()[index].front());
    if (failed(dispatch(openings.drop_front(), cloneCase)))
      return failure();
    if (branch && !hasExited())
      YieldOp::create(builder, loc);
  }
  return success();
}

Value BodyCloner::getVariable(Value value, Type type) {
  Storage &place = storage[value];
  Value &variable = place.variables[type];
  if (!variable) {
    auto source = value.getDefiningOp<VarOp>();
    OpBuilder atStart = OpBuilder::atBlockBegin(place.block);
    variable = VarOp::create(atStart, value.getLoc(), type,
                             source && source.getNoDiff());
  }
  return variable;
}

Value BodyCloner::lookupDispatched(Value value) {
  if (storage.contains(value)) {
    Type type = getValueType(value.getType());
    if (!type)
      return {};
    if (isa<RefType>(type))
      return getVariable(value, type);
    return LoadOp::create(builder, value.getLoc(),
                          getVariable(value, RefType::get(type)));
  }
  Operation *op = value.getDefiningOp();
  if (!op || !deferred.contains(op) || isa<FunctionType>(value.getType())) {
    specializer.emitError() << "a function cannot be used as a value here";
    return {};
  }
  if (isa<LoadOp>(op))
    return lookup(copies.lookup(op->getOperand(0)));
  llvm::SaveAndRestore atUse(specializer.getSite());
  if (failed(cloneOp(op)))
    return {};
  Value clone = values.lookup(value);
  values.erase(value);
  return clone;
}
