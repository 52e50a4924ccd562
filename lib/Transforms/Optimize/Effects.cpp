// The side effects of ops and of calls.

#include "ShaderDialect/Transforms/Optimize/Effects.h"

#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/TextureOps.h"

using namespace mlir;
using namespace mlir::slangir;

static constexpr Effects anyEffects = {
    .reads = true, .writes = true, .convergent = true};

Effects &Effects::operator|=(Effects other) {
  reads |= other.reads;
  writes |= other.writes;
  convergent |= other.convergent;
  derivativeWrites |= other.derivativeWrites;
  return *this;
}

/// Whether `function` has a custom derivative but no differentiable result, so
/// that the derivative can only matter through its side effects.
static bool isCalledForItsDerivative(FuncOp function) {
  if (!function.hasCustomRule())
    return false;
  return function.getNoDiffResult() ||
         llvm::none_of(function.getResultTypes(), [](Type type) {
           return holdsType(type, isFloatShaped);
         });
}

Effects EffectAnalysis::getSummary(FuncOp function) {
  // Assuming the worst while the body is read ends a recursion.
  auto [known, isNew] = summaries.try_emplace(function, anyEffects);
  if (!isNew || function.isDeclaration())
    return known->second;
  Effects effects;
  for (Operation &op : function.front())
    effects |= getEffects(&op);
  effects.derivativeWrites |= isCalledForItsDerivative(function);
  return summaries[function] = effects;
}

Effects EffectAnalysis::getEffects(Operation *op) {
  Effects effects = getOwnEffects(op);
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      effects |= getEffects(&inner);
  return effects;
}

static Effects getDeclaredEffects(Operation *op) {
  auto declared = dyn_cast<MemoryEffectOpInterface>(op);
  if (!declared)
    return anyEffects;
  return {.reads = declared.hasEffect<MemoryEffects::Read>(),
          .writes = declared.hasEffect<MemoryEffects::Write>(),
          .convergent = takesImplicitDerivatives(op)};
}

Effects EffectAnalysis::getOwnEffects(Operation *op) {
  // The commonest ops come first, since asking for a trait costs more.
  if (isa<MulOp, AddOp, ConstantOp, ExtractOp, SubOp, SplatOp, ConstructOp,
          YieldOp>(op) ||
      op->getNumRegions() > 0)
    return {};
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op)) {
    IntrinsicEffect effect = intrinsic.getInfo().effect;
    if (effect == IntrinsicEffect::Write)
      return anyEffects;
    Value memory = intrinsic.getMemory();
    return {.reads = memory && !isReadOnly(memory),
            .convergent = effect == IntrinsicEffect::Convergent};
  }
  if (auto load = dyn_cast<LoadOp>(op))
    return {.reads = !isReadOnly(load.getRef())};
  if (auto call = dyn_cast<CallOp>(op))
    return getSummary(getCallee(call));
  // Counting a `var` as a read keeps two of them from being merged.
  if (isa<VarOp>(op))
    return {.reads = true};
  if (op->hasTrait<OpTrait::AlwaysSpeculatableImplTrait>() ||
      op->hasTrait<OpTrait::IsTerminator>())
    return {};
  return getDeclaredEffects(op);
}

void EffectAnalysis::invalidate(FuncOp function) { summaries.erase(function); }

FuncOp EffectAnalysis::getCallee(CallOp call) const {
  return call.lookupCallee(symbols);
}
