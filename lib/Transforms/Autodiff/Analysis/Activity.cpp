// Finds the values whose derivatives matter.

#include "Activity.h"

#include "../Custom/BackwardRules.h"
#include "../Custom/ForwardRules.h"
#include "../Emit/ControlFlow.h"
#include "../Forward/Rules.h"
#include "../Losses/BackwardOnly.h"

namespace mlir::slangir::autodiff {

bool Activity::carriesDerivative(Type type) {
  if (!context.types.get(type))
    return false;
  return sweep == Sweep::Forward ||
         context.types.isPointerLike(type) == (sweep == Sweep::Pointers);
}

bool Activity::isActive(CallOp call) const {
  return differentiableCalls.contains(call) &&
         (isRequired(call) || llvm::any_of(call.getResults(), [&](Value value) {
            return isActive(value);
          }));
}

void Activity::markVaried(Value value, Value source) {
  if (!carriesDerivative(value.getType()))
    return;
  auto [entry, isNew] = varied.try_emplace(value);
  if (source)
    entry->second.push_back(source);
  if (isNew)
    worklist.push_back(value);
}

/// A derivative may come from memory, so the results vary whatever the inputs.
void Activity::addCall(CallOp call) {
  if (sweep == Sweep::Forward && hidesTangent(context, call))
    backwardOnly.insert(call);
  CallKind kind = context.classify(call, sweep);
  if (kind != CallKind::Custom && kind != CallKind::Outlined)
    return;
  differentiableCalls.insert(call);
  for (Value result : call.getResults())
    markVaried(result, {});

  bool isOptional =
      kind == CallKind::Outlined
          ? context.effects.getEffects(call).isRemovable()
          : sweep == Sweep::Reverse &&
                llvm::any_of(call.getResultTypes(), [&](Type type) {
                  return carriesDerivative(type);
                });
  if (sweep == Sweep::Reverse)
    isOptional =
        isOptional &&
        classifyBackward(context, context.getCallee(call)) != BackwardKind::Any;
  for (Operation *op = call; !isOptional && op && required.insert(op).second;)
    op = op->getParentOp();
}

LogicalResult Activity::followUse(OpOperand &use) {
  Operation *op = use.getOwner();
  if (auto store = dyn_cast<StoreOp>(op);
      store && getAddressSpace(store.getRef()) == AddressSpace::Function)
    return emitError(op->getLoc(), "cannot differentiate through a variable "
                                   "whose address is taken");
  if (auto call = dyn_cast<CallOp>(op);
      call && !differentiableCalls.contains(op)) {
    if (sweep == Sweep::Forward && dropsTangent(context, call))
      backwardOnly.insert(call);
    return success();
  }
  if (isa<DetachOp>(op) || isPiecewiseConstant(op) ||
      (isa<AttachTangentOp>(op) && use.getOperandNumber() == 0))
    return success();
  for (Value successor : getSuccessors(use))
    markVaried(successor, use.get());
  return success();
}

void Activity::markActive(ValueRange roots) {
  llvm::append_range(worklist, roots);
  while (!worklist.empty()) {
    auto entry = varied.find(worklist.pop_back_val());
    if (entry != varied.end() && active.insert(entry->first).second)
      llvm::append_range(worklist, entry->second);
  }
}

/// Whether the same op, applied to the operand's tangent, gives the result's.
static bool isLinearBitcast(Operation *op, TangentTypes &types) {
  auto bitcast = dyn_cast<BitcastOp>(op);
  if (!bitcast || !bitcast.keepsFloats())
    return false;
  // A field is detached where it is read, and this op would not read it.
  auto hasDetachedField = [](Type type) {
    auto record = dyn_cast<StructType>(type);
    return record && !llvm::all_of(record.getFields(), hasDerivativeMember);
  };
  Type from = bitcast.getInput().getType(), to = bitcast.getType();
  return types.keepsShape(from) && types.keepsShape(to) &&
         !holdsType(from, hasDetachedField);
}

LogicalResult Activity::verify(Operation *op) {
  auto anyActive = [&](ValueRange values) {
    return llvm::any_of(values, [&](Value value) { return isActive(value); });
  };
  if (auto loop = dyn_cast<LoopOp>(op)) {
    if (sweep == Sweep::Reverse && !StructuredLoop::match(loop) &&
        (isRequired(op) || anyActive(op->getResults())))
      return emitError(op->getLoc(), "cannot reverse a loop that never ends");
    return success();
  }
  if (!anyActive(op->getResults()) || !anyActive(op->getOperands()) ||
      hasRule(op) || isLinearBitcast(op, context.types) ||
      getLinearity(op) != Linearity::None ||
      isa<ConditionalOpInterface, CallOp, AttachTangentOp>(op))
    return success();
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  return emitError(op->getLoc())
         << "'"
         << (intrinsic ? intrinsic.getInfo().name
                       : op->getName().stripDialect())
         << "' has no derivative; use 'no_diff' or 'detach' to drop it";
}

/// Whether `call` may give a derivative although its arguments have none.
static bool mayStartDerivative(Context &context, CallOp call, Sweep sweep) {
  if (context.classify(call, sweep) != CallKind::Custom)
    return true;
  return sweep == Sweep::Forward
             ? !keepsZeroTangents(context, call)
             : context.effects.getSummary(context.getDerivative(call, sweep))
                   .writes;
}

/// Unlike `varied`, this looks into the rules of the calls on the way.
bool Activity::mayHaveDerivative(ValueRange values, ValueRange inputs) {
  SetVector<Value> reached(llvm::from_range, values);
  for (size_t next = 0; next != reached.size(); ++next) {
    auto entry = varied.find(reached[next]);
    if (entry == varied.end())
      continue;
    auto call = entry->first.getDefiningOp<CallOp>();
    if (llvm::is_contained(inputs, entry->first) ||
        (call && mayStartDerivative(context, call, sweep)))
      return true;
    reached.insert_range(entry->second);
  }
  return false;
}

/// An inner derivative has no memory of its own, so it cannot follow a value
/// that is stored and loaded again.
LogicalResult Activity::verifyInnerStores(ArrayRef<CallOp> calls,
                                          ValueRange inputs) {
  Places loaded;
  SmallVector<CallOp> stores;
  for (CallOp call : calls) {
    FuncOp callee = context.getCallee(call);
    if (call.getDerivativeFlow() != DerivativeFlow::Through ||
        !context.leavesToOuter(callee, sweep))
      continue;
    if (context.nesting.isSource(callee))
      insert(loaded, context.footprints.get(call).reads);
    else
      stores.push_back(call);
  }
  for (CallOp call : stores)
    if (mayOverlap(context.footprints.get(call).writes, loaded) &&
        mayHaveDerivative(call.getArguments(), inputs))
      return emitError(call.getLoc())
             << "an inner derivative cannot pass through '"
             << context.getCallee(call).getDisplayName()
             << "' and come back: the memory for that belongs to the outermost "
                "derivative; keep the value in a variable";
  return success();
}

LogicalResult Activity::analyze(Block &body, ValueRange inputs,
                                ValueRange outputs) {
  SmallVector<CallOp> calls;
  body.walk([&](CallOp call) { calls.push_back(call); });
  for (Value input : inputs)
    markVaried(input, {});
  for (CallOp call : calls)
    addCall(call);
  while (!worklist.empty())
    for (OpOperand &use : worklist.pop_back_val().getUses())
      if (failed(followUse(use)))
        return failure();

  reportBackwardOnly(context, *this, backwardOnly.getArrayRef(), outputs);
  if (context.isInner() && failed(verifyInnerStores(calls, inputs)))
    return failure();
  markActive(outputs);
  for (CallOp call : calls)
    if (isRequired(call) || sweep == Sweep::Pointers)
      markActive(call.getArguments());
  return failure(
      body.walk([&](Operation *op) { return WalkResult(verify(op)); })
          .wasInterrupted());
}

} // namespace mlir::slangir::autodiff
