// The state that all derivatives of a module share, and the decision of how a
// derivative treats each call.

#include "Context.h"

#include "Types/Signature.h"

namespace mlir::slangir::autodiff {

/// Up to this many ops, a callee is copied however often it is called. Copying
/// larger ones would make a deep tree of calls grow exponentially.
static constexpr uint64_t outlinedSize = 3000;

Context::Context(ModuleOp module)
    : symbols(module), effects(symbols), types(module), footprints(*this),
      nesting(*this, module), graph(module, symbols) {}

FuncOp Context::resolve(Attribute rule) const {
  auto name = dyn_cast_if_present<FlatSymbolRefAttr>(rule);
  return name ? symbols.lookup<FuncOp>(name.getAttr()) : FuncOp();
}

ArrayRef<CallOp> Context::getCallSites(FuncOp function) {
  return graph.getCallSites(nesting.getOrigin(function));
}

static Attribute getCustomRule(FuncOp function, Sweep sweep) {
  return sweep == Sweep::Reverse ? function.getBackwardDerivativeAttr()
                                 : function.getForwardDerivativeAttr();
}

uint64_t Context::getInlinedSize(FuncOp function, Sweep sweep) {
  auto [known, isNew] = inlinedSizes.try_emplace({function, sweep}, 0);
  if (!isNew)
    return known->second;
  uint64_t size = 0;
  SmallVector<CallOp> calls;
  function.walk([&](Operation *op) {
    ++size;
    if (auto call = dyn_cast<CallOp>(op))
      calls.push_back(call);
  });
  for (CallOp call : calls)
    if (classify(call, sweep) == CallKind::Inlined)
      size = llvm::SaturatingAdd(size, getInlinedSize(getCallee(call), sweep));
  return inlinedSizes[{function, sweep}] = size;
}

bool Context::isCostlyToCopy(FuncOp callee, Sweep sweep) {
  auto isDifferentiated = [](CallOp call) {
    return call->getParentOfType<FuncOp>().getDifferentiability() !=
           Differentiability::None;
  };
  ArrayRef<CallOp> sites = getCallSites(callee);
  return sites.size() > 1 && getInlinedSize(callee, sweep) > outlinedSize &&
         llvm::hasNItemsOrMore(llvm::make_filter_range(sites, isDifferentiated),
                               2);
}

bool Context::shouldOutline(FuncOp callee, Sweep sweep) {
  if (callee.getInlining() != Inlining::Never && !isCostlyToCopy(callee, sweep))
    return false;
  if (sweep == Sweep::Forward)
    return true;
  // A backward derivative of its own runs the callee a second time, so the
  // callee must be pure.
  auto isPointerLike = [&](Type type) { return types.isPointerLike(type); };
  return effects.getSummary(callee).isPure() &&
         llvm::none_of(callee.getArgumentTypes(), isPointerLike) &&
         llvm::none_of(callee.getResultTypes(), isPointerLike);
}

CallKind Context::classify(CallOp call, Sweep sweep) {
  if (call.getDerivativeFlow() != DerivativeFlow::Through ||
      call->getDiscardableAttr(primalPassAttrName))
    return CallKind::Constant;
  FuncOp callee = getCallee(call);
  if (sweep == Sweep::Pointers &&
      llvm::none_of(call.getResultTypes(),
                    [&](Type type) { return types.isPointerLike(type); }))
    return CallKind::Constant;
  if (getCustomRule(callee, sweep))
    return leavesToOuter(callee, sweep) ? CallKind::Constant : CallKind::Custom;
  if (sweep == Sweep::Reverse && callee.getForwardDerivativeAttr())
    return CallKind::Transposed;
  if (sweep == Sweep::Pointers ||
      callee.getDifferentiability() == Differentiability::Assumed)
    return CallKind::Constant;
  return shouldOutline(callee, sweep) ? CallKind::Outlined : CallKind::Inlined;
}

FuncOp Context::getDerivative(CallOp call, Sweep sweep) {
  FuncOp callee = getCallee(call);
  if (Attribute rule = getCustomRule(callee, sweep))
    return resolve(rule);
  FuncOp &derivative = outlined[{callee, sweep}];
  if (!derivative)
    derivative = declareInternal(callee, sweep);
  return nesting.getVariant(derivative, outerModes);
}

FuncOp Context::declareInternal(FuncOp primal, Sweep sweep) {
  FuncOp derivative = declareInternalDerivative(primal,
                                                sweep == Sweep::Forward
                                                    ? DerivativeMode::Forward
                                                    : DerivativeMode::Backward,
                                                types);
  symbols.insert(derivative, std::next(primal->getIterator()));
  internal.insert(derivative);
  return derivative;
}

bool Context::leavesToOuter(FuncOp callee, Sweep sweep) {
  return nesting.belongsToOuter(
      callee, {sweep == Sweep::Forward, sweep == Sweep::Reverse}, outerModes);
}

bool Context::continuesSweep(FuncOp derivative) {
  return internal.contains(nesting.getOrigin(derivative)) ||
         llvm::any_of(getCallSites(derivative), [&](CallOp call) {
           return nesting.isRule(call->getParentOfType<FuncOp>());
         });
}

void Context::eraseUndefined() {
  for (Operation *derivative : internal)
    if (cast<FuncOp>(derivative).isDeclaration())
      symbols.erase(derivative);
}

Checkpointing Context::getCheckpointing(Operation *op) const {
  if (auto call = dyn_cast<CallOp>(op))
    if (Checkpointing own = getCallee(call).getCheckpointing();
        own != Checkpointing::Default)
      return own;
  auto inherited = dyn_cast_if_present<CheckpointingAttr>(
      op->getDiscardableAttr(checkpointingAttrName));
  return inherited ? inherited.getValue() : Checkpointing::Default;
}

} // namespace mlir::slangir::autodiff
