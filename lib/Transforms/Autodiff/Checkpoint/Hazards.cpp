// Decides which ops of a backward derivative may run a second time.

#include "Hazards.h"

#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Dialect/TextureOps.h"

#include "llvm/Support/FormatVariadic.h"

namespace mlir::slangir::autodiff {

/// Past this many places or callers, memory is taken to be anywhere.
static constexpr unsigned precisionLimit = 64;

static bool mayBeEqual(int64_t lhs, int64_t rhs) {
  return lhs == rhs || lhs == PathStep::dynamicIndex ||
         rhs == PathStep::dynamicIndex;
}

bool Hazards::Place::mayOverlap(const Place &other) const {
  if (!root || !other.root)
    return true;
  return root == other.root &&
         llvm::all_of(llvm::zip(path, other.path), [](auto steps) {
           return mayBeEqual(std::get<0>(steps), std::get<1>(steps));
         });
}

void Hazards::insert(Places &places, const Place &place) {
  if (places.size() == precisionLimit)
    places.back() = {};
  else if (!llvm::is_contained(places, place))
    places.push_back(place);
}

/// Where the part at `path` of a handle, an aggregate or a reference comes
/// from.
Hazards::Place Hazards::trace(Value value, ArrayRef<int64_t> initialPath) {
  SmallVector<int64_t, 2> path(initialPath);
  while (Operation *op = value.getDefiningOp()) {
    value = op->getNumOperands() ? op->getOperand(0) : Value();
    if (auto global = dyn_cast<GlobalRefOp>(op))
      return {global.getGlobalAttr(), path};
    if (auto extract = dyn_cast<ExtractOp>(op)) {
      path.insert(path.begin(), extract.getStaticPath().begin(),
                  extract.getStaticPath().end());
    } else if (auto access = dyn_cast<AccessOp>(op)) {
      path.insert(path.begin(), access.getStaticPath().begin(),
                  access.getStaticPath().end());
    } else if (isa<ConstructOp>(op) && !path.empty() &&
               path.front() != PathStep::dynamicIndex) {
      value = op->getOperand(path.front());
      path.erase(path.begin());
    } else if (auto load = dyn_cast<LoadOp>(op)) {
      // A handle in a variable may be any resource.
      if (!isReadOnly(load.getRef()))
        return {};
    } else if (auto element = dyn_cast<BufferRefOp>(op)) {
      // Only a parameter block's fields lead on to other resources.
      if (element.getIndex())
        path.clear();
    } else if (isa<TexelRefOp>(op)) {
      path.clear();
    } else if (!isa<DetachOp, NonUniformOp>(op)) {
      return {};
    }
  }
  auto argument = cast<BlockArgument>(value);
  if (!isa<FuncOp>(argument.getOwner()->getParentOp()))
    return {};
  return {OpBuilder(value.getContext()).getIndexAttr(argument.getArgNumber()),
          path};
}

/// A place of the callee, as the caller knows it.
Hazards::Place Hazards::atCall(CallOp call, const Place &place) {
  auto argument = dyn_cast_if_present<IntegerAttr>(place.root);
  return argument ? trace(call.getOperand(argument.getInt()), place.path)
                  : place;
}

void Hazards::addAccesses(Operation *op, Footprint &footprint) {
  Effects effects = context.effects.getOwnEffects(op);
  if ((!effects.reads && !effects.writes) || isa<PrintfOp, DiscardOp>(op))
    return;
  if (auto call = dyn_cast<CallOp>(op)) {
    Footprint callee = summarize(context.getCallee(call));
    for (const Place &place : callee.reads)
      insert(footprint.reads, atCall(call, place));
    for (const Place &place : callee.writes)
      insert(footprint.writes, atCall(call, place));
    return;
  }
  auto operands = op->getOperands();
  auto memory = llvm::find_if(operands, [](Value operand) {
    return isa<RefType, TextureType>(operand.getType());
  });
  Place place = memory == operands.end() ? Place() : trace(*memory, {});
  if (effects.reads)
    insert(footprint.reads, place);
  if (effects.writes)
    insert(footprint.writes, place);
}

Hazards::Footprint Hazards::summarize(FuncOp function) {
  auto [known, isNew] =
      summaries.try_emplace(function, Footprint{{Place()}, {Place()}});
  if (!isNew || function.isDeclaration())
    return known->second;
  Footprint footprint;
  function.walk([&](Operation *op) { addAccesses(op, footprint); });
  return summaries[function] = footprint;
}

void Hazards::resolveArguments(FuncOp function, const Place &place,
                               Places &resolved, unsigned depth) {
  auto argument = dyn_cast_if_present<IntegerAttr>(place.root);
  if (!argument)
    return insert(resolved, place);
  if (function.getStage()) {
    Place parameter{function.getSymNameAttr(), {argument.getInt()}};
    parameter.path.append(place.path);
    return insert(resolved, parameter);
  }
  ArrayRef<CallOp> calls = context.getCallSites(function);
  // Dividing the allowance among the callers bounds the whole search.
  if (calls.empty() || calls.size() > depth || function.getExported())
    return insert(resolved, {});
  for (CallOp call : calls)
    resolveArguments(call->getParentOfType<FuncOp>(), atCall(call, place),
                     resolved, depth / calls.size() - 1);
}

Hazards::Places Hazards::resolveArguments(const Places &places) {
  Places resolved;
  for (const Place &place : places)
    resolveArguments(derivative, place, resolved, precisionLimit);
  return resolved;
}

bool Hazards::isRepeatable(Operation *op) {
  Effects effects = context.effects.getOwnEffects(op);
  if (effects.writes || effects.convergent || effects.reads)
    if (context.getCheckpointing(op) == Checkpointing::RecomputeEffects)
      return !effects.convergent;
  if (effects.writes || effects.convergent || isa<VarOp>(op))
    return false;
  if (!effects.reads)
    return true;

  if (!writes)
    writes = resolveArguments(summarize(derivative).writes);
  Footprint footprint;
  addAccesses(op, footprint);
  return llvm::none_of(resolveArguments(footprint.reads), [&](Place &read) {
    return llvm::any_of(*writes,
                        [&](Place &write) { return read.mayOverlap(write); });
  });
}

std::string Hazards::describe(Operation *op) {
  Effects effects = context.effects.getOwnEffects(op);
  if (auto call = dyn_cast<CallOp>(op)) {
    StringRef reason = "reads memory that the derivative writes";
    if (effects.writes)
      reason = "writes memory";
    else if (effects.convergent)
      reason = "depends on other threads";
    return llvm::formatv("a call of '{0}', which {1}",
                         context.getCallee(call).getDisplayName(), reason);
  }
  if (isa<AtomicOp>(op))
    return "an atomic operation";
  if (effects.writes)
    return "an operation that writes memory";
  return effects.convergent ? "an operation that depends on other threads"
                            : "a read of memory that the derivative writes";
}

} // namespace mlir::slangir::autodiff
