// Keeps a derivative within a derivative apart from the outer one.

#include "Nesting.h"

#include "Context.h"
#include "Types/Signature.h"

namespace mlir::slangir::autodiff {

Nesting::Nesting(Context &context, ModuleOp module) : context(context) {
  for (FuncOp function : module.getOps<FuncOp>())
    for (Attribute name : {function.getForwardDerivativeAttr(),
                           function.getBackwardDerivativeAttr()})
      if (FuncOp rule = context.resolve(name))
        owners[rule] = function;
}

//===----------------------------------------------------------------------===//
// Variants
//===----------------------------------------------------------------------===//

Modes Nesting::getOuterModes(FuncOp function) const {
  return variants.lookup(function).outer;
}

FuncOp Nesting::getOrigin(FuncOp function) const {
  FuncOp origin = variants.lookup(function).origin;
  return origin ? origin : function;
}

bool Nesting::reachesDerivative(FuncOp function) {
  if (!function || function.getDerivativeAttr())
    return function != nullptr;
  if (auto [known, isNew] = reaching.try_emplace(function, false); !isNew)
    return known->second;
  bool reaches =
      reachesDerivative(context.resolve(function.getPrimalSubstituteAttr()));
  function.walk([&](CallOp call) {
    reaches |= reachesDerivative(context.getCallee(call));
  });
  return reaching[function] = reaches;
}

void Nesting::redirectCalls(FuncOp function, Modes outer) {
  function.walk([&](CallOp call) {
    call.setCallee(getVariant(context.getCallee(call), outer).getName());
  });
}

FuncOp Nesting::getVariant(FuncOp function, Modes outer) {
  Modes own = getOuterModes(function);
  outer = outer | own;
  FuncOp origin = getOrigin(function);
  if (outer == own || !reachesDerivative(origin))
    return function;
  std::pair<Operation *, unsigned> key(origin,
                                       2 * outer.forward + outer.reverse);
  if (FuncOp known = copies.lookup(key))
    return known;

  FuncOp copy = origin.getDerivativeAttr() ? origin.cloneWithoutRegions()
                                           : origin.clone();
  copy.setSourceName(origin.getDisplayName());
  copy.setExported(false);
  copy.removeStageAttr();
  context.symbols.insert(copy, std::next(origin->getIterator()));
  copies[key] = copy;
  variants[copy] = {origin, outer};
  redirectCalls(copy, outer);
  if (FuncOp substitute = context.resolve(copy.getPrimalSubstituteAttr()))
    copy.setPrimalSubstituteAttr(
        SymbolRefAttr::get(getVariant(substitute, outer)));
  return copy;
}

//===----------------------------------------------------------------------===//
// Derivatives in memory
//===----------------------------------------------------------------------===//

/// Whether derivatives go into `function`, and whether they come out.
std::pair<bool, bool> Nesting::findDerivatives(FuncOp function) {
  bool takes = false;
  bool gives = false;
  for (auto [position, isActive] :
       llvm::zip(getPositions(function), getActivity(function))) {
    if (!isActive || !context.types.get(getTypeAt(function, position)))
      continue;
    takes |= position.input.has_value();
    gives |= position.result.has_value();
  }
  return {takes, gives};
}

bool Nesting::isSource(FuncOp function) {
  return findDerivatives(function) == std::pair(false, true);
}

bool Nesting::isSink(FuncOp function) {
  return findDerivatives(function) == std::pair(true, false);
}

/// The resources that the rules of `function` use and that it does not use
/// itself. They are taken to hold its tangents or gradients.
Places Nesting::getDerivativeMemory(FuncOp function, Modes modes) {
  auto getPlaces = [&](FuncOp user) {
    Footprint footprint = context.footprints.summarize(user);
    insert(footprint.writes, footprint.reads);
    return footprint.writes;
  };
  Places memory;
  for (Attribute name :
       {modes.forward ? function.getForwardDerivativeAttr() : nullptr,
        modes.reverse ? function.getBackwardDerivativeAttr() : nullptr})
    if (FuncOp rule = context.resolve(name))
      insert(memory, getPlaces(rule));
  Places values = getPlaces(function);
  llvm::erase_if(memory, [&](const Place &place) {
    return place.owner == Place::Owner::Shader ||
           (place.root && llvm::is_contained(values, place));
  });
  return memory;
}

bool Nesting::belongsToOuter(FuncOp function, Modes own, Modes outer) {
  if (!outer || (!isSource(function) && !isSink(function)) ||
      llvm::any_of(function.getArgumentTypes(), [&](Type type) {
        return context.types.isPointerLike(type);
      }))
    return false;
  return mayOverlap(getDerivativeMemory(function, own),
                    getDerivativeMemory(function, outer));
}

bool Nesting::isRuleWithMemory(FuncOp rule) {
  FuncOp function = owners.lookup(rule);
  return function &&
         context.resolve(function.getForwardDerivativeAttr()) == rule &&
         isSource(function) &&
         !getDerivativeMemory(function, {.reverse = true}).empty();
}

} // namespace mlir::slangir::autodiff
