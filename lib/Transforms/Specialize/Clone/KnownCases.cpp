// Tracks the existentials whose concrete type is known statically.
//
// Most interface values are created only to be passed to a function. Such a
// value is never built: the callee is specialized on the concrete type, as if
// it were generic, and needs no dispatch. The type becomes a case of the
// existential only if another use needs the value itself.

#include "BodyCloner.h"

#include "ShaderDialect/Dialect/AutodiffOps.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::specialize;

bool BodyCloner::isOnlyAssignment(StoreOp store) {
  auto var = store.getRef().getDefiningOp<VarOp>();
  return var && !var.getNoDiff() && var->getBlock() == store->getBlock() &&
         llvm::all_of(var->getUsers(), [&](Operation *user) {
           return user == store || isa<LoadOp>(user);
         });
}

LogicalResult BodyCloner::cloneMakeExistential(MakeExistentialOp op) {
  Type type = getValueType(op.getType());
  Type held =
      specializer.getEvaluator().evaluate(op.getInput().getType(), *bindings);
  auto witnesses = cast_if_present<ArrayAttr>(evaluate(op.getWitnesses()));
  Value input = lookup(op.getInput());
  if (!type || !held || !witnesses || !input)
    return failure();
  forget(op);
  // An existential may itself be the generic argument that is being wrapped.
  if (held == type)
    return define(op, input);
  // An enum is an integer by now, but its witness table still names it.
  if (!isa<StructType>(held) && !witnesses.empty())
    if (Type own = specializer.getEvaluator().getConformingType(witnesses[0]);
        own && eraseEnums(own) == eraseEnums(held))
      held = own;
  if (instance.function.getDifferentiability() != Differentiability::None &&
      !specializer.getCases().isDifferentiable(cast<ExistentialType>(type))) {
    input = DetachOp::create(
        builder, op.getLoc(), input,
        /*unasked=*/builder.getStringAttr(getDisplayName(type)));
  }
  knownCases[op] = {{held, witnesses}, input};
  return success();
}

bool BodyCloner::followKnownCase(Operation *op) {
  if (!isa<LoadOp, StoreOp, DetachOp, OpenExistentialOp>(op))
    return false;
  auto found = knownCases.find(op->getOperand(0));
  auto store = dyn_cast<StoreOp>(op);
  Value holder = store ? Value(store.getRef()) : op->getResult(0);
  if (found == knownCases.end() || (store && !isOnlyAssignment(store))) {
    // Forget what an earlier clone of this op, for another case or index, knew.
    knownCases.erase(holder);
    return false;
  }

  KnownCase known = found->second;
  if (auto open = dyn_cast<OpenExistentialOp>(op)) {
    deferred.erase(op);
    bindCase(open, known.held, *bindings);
    values[open] = known.value;
    return true;
  }
  if (isa<DetachOp>(op))
    known.value = DetachOp::create(builder, op->getLoc(), known.value);
  if (!store)
    forget(holder);
  knownCases[holder] = known;
  return true;
}

Value BodyCloner::buildKnownCase(Value value, const KnownCase &known) {
  auto type = cast_if_present<ExistentialType>(getValueType(value.getType()));
  if (!type)
    return {};
  FailureOr<unsigned> tag = specializer.getCases().getTag(type, known.held);
  if (failed(tag))
    return {};
  return MakeCaseOp::create(builder, value.getLoc(), type, known.value, *tag);
}
