// Finds the memory that an op or a function reads and writes.

#include "Footprints.h"

#include "../Context.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Dialect/TargetOps.h"
#include "ShaderDialect/Dialect/TextureOps.h"

namespace mlir::slangir::autodiff {

/// Past this many places or callers, memory is taken to be anywhere.
static constexpr unsigned precisionLimit = 64;

//===----------------------------------------------------------------------===//
// Places
//===----------------------------------------------------------------------===//

static bool mayBeEqual(int64_t lhs, int64_t rhs) {
  return lhs == rhs || lhs == PathStep::dynamicIndex ||
         rhs == PathStep::dynamicIndex;
}

static bool mayMeet(ArrayRef<int64_t> lhs, ArrayRef<int64_t> rhs) {
  return llvm::all_of(llvm::zip(lhs, rhs), [](auto steps) {
    return mayBeEqual(std::get<0>(steps), std::get<1>(steps));
  });
}

bool Place::mayOverlap(const Place &other) const {
  if (owner != other.owner && owner != Owner::Unknown &&
      other.owner != Owner::Unknown)
    return false;
  if (!root || !other.root)
    return true;
  return root == other.root && mayMeet(path, other.path);
}

bool Place::mayAlias(const Place &other) const {
  return (owner != Owner::Shader && other.owner != Owner::Shader) ||
         mayOverlap(other);
}

static bool anyPair(ArrayRef<Place> lhs, ArrayRef<Place> rhs,
                    bool (Place::*test)(const Place &) const) {
  return llvm::any_of(lhs, [&](const Place &left) {
    return llvm::any_of(
        rhs, [&](const Place &right) { return (left.*test)(right); });
  });
}

bool mayOverlap(ArrayRef<Place> lhs, ArrayRef<Place> rhs) {
  return anyPair(lhs, rhs, &Place::mayOverlap);
}

bool mayAlias(ArrayRef<Place> lhs, ArrayRef<Place> rhs) {
  return anyPair(lhs, rhs, &Place::mayAlias);
}

void insert(Places &places, ArrayRef<Place> more) {
  for (const Place &place : more) {
    if (llvm::is_contained(places, place))
      continue;
    if (places.size() == precisionLimit)
      places.back() = {};
    else
      places.push_back(place);
  }
}

/// Where the part at `path` of a handle, an aggregate or a reference comes
/// from.
static Place trace(Place::Owner owner, Value value,
                   ArrayRef<int64_t> initialPath) {
  SmallVector<int64_t, 2> path(initialPath);
  while (Operation *op = value.getDefiningOp()) {
    value = op->getNumOperands() ? op->getOperand(0) : Value();
    if (auto global = dyn_cast<GlobalRefOp>(op))
      return {owner, global.getGlobalAttr(), path};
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
    } else if (auto update = dyn_cast<InsertOp>(op);
               update && !mayMeet(update.getStaticPath(), path)) {
      value = update.getAggregate();
    } else if (auto load = dyn_cast<LoadOp>(op)) {
      // A handle in a variable may be any resource.
      if (!isReadOnly(load.getRef()))
        return {owner};
    } else if (auto element = dyn_cast<BufferRefOp>(op)) {
      // Only a parameter block's fields lead on to other resources.
      if (element.getIndex())
        path.clear();
    } else if (isa<TexelRefOp>(op)) {
      path.clear();
    } else if (!isa<DetachOp, NonUniformOp>(op)) {
      return {owner};
    }
  }
  auto argument = cast<BlockArgument>(value);
  if (!isa<FuncOp>(argument.getOwner()->getParentOp()))
    return {owner};
  return {owner,
          OpBuilder(value.getContext()).getIndexAttr(argument.getArgNumber()),
          path};
}

/// Moves from a reference to the handle, pointer or variable that it lies in,
/// and returns the path from there.
static SmallVector<int64_t, 2> takeElementPath(Value &memory) {
  Path steps;
  while (auto access = memory.getDefiningOp<AccessOp>()) {
    llvm::append_range(steps, std::exchange(steps, access.getPath()));
    memory = access.getBase();
  }
  if (auto deref = memory.getDefiningOp<DerefOp>()) {
    steps.insert(steps.begin(), deref.getIndex() ? PathStep(deref.getIndex())
                                                 : PathStep(int64_t{0}));
    memory = deref.getPointer();
  } else if (auto element = memory.getDefiningOp<BufferRefOp>();
             element && element.getIndex() &&
             // Values of any width may overlap among bytes.
             element.getBuffer().getType().getKind() !=
                 BufferKind::ByteAddress) {
    steps.insert(steps.begin(), element.getIndex());
    memory = element.getBuffer();
  }
  return llvm::map_to_vector<2>(steps, [](PathStep step) {
    return step.isDynamic()
               ? getConstantInteger(step.value).value_or(step.index)
               : step.index;
  });
}

Place getPlace(Value memory, bool toElement) {
  AddressSpace space = isa<RefType>(memory.getType()) ? getAddressSpace(memory)
                                                      : AddressSpace::Image;
  Place::Owner owner = Place::Owner::Shader;
  if (space == AddressSpace::Function && isa<BlockArgument>(getRootRef(memory)))
    owner = Place::Owner::Unknown;
  else if (llvm::is_contained({AddressSpace::Storage, AddressSpace::Device,
                               AddressSpace::Image},
                              space))
    owner = Place::Owner::Host;
  SmallVector<int64_t, 2> path;
  if (toElement)
    path = takeElementPath(memory);
  return trace(owner, memory, path);
}

Place atCall(CallOp call, const Place &place) {
  auto argument = dyn_cast_if_present<IntegerAttr>(place.root);
  return argument ? trace(place.owner, call.getOperand(argument.getInt()),
                          place.path)
                  : place;
}

//===----------------------------------------------------------------------===//
// Footprints
//===----------------------------------------------------------------------===//

Footprint &Footprint::operator|=(const Footprint &other) {
  insert(reads, other.reads);
  insert(writes, other.writes);
  hasBarrier |= other.hasBarrier;
  hasWaveOperation |= other.hasWaveOperation;
  hasFloatAtomic |= other.hasFloatAtomic;
  return *this;
}

bool isBarrier(Operation *op) {
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  return intrinsic && intrinsic.getInfo().effect == IntrinsicEffect::Write &&
         op->getNumResults() == 0 && !intrinsic.getMemory();
}

void Footprints::addOwnAccesses(Operation *op, Footprint &footprint) {
  Effects effects = context.effects.getOwnEffects(op);
  if (effects.isPure() ||
      isa<PrintfOp, AbortOp, PreludeOp, DiscardOp, VarOp>(op))
    return;
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op)) {
    footprint.hasBarrier |= isBarrier(op);
    footprint.hasWaveOperation |= intrinsic.getInfo().usesWave;
    if (!intrinsic.getMemory())
      return;
  }
  if (auto call = dyn_cast<CallOp>(op)) {
    Footprint callee = summarize(context.getCallee(call));
    for (Place &place : llvm::concat<Place>(callee.reads, callee.writes))
      place = atCall(call, place);
    footprint |= callee;
    return;
  }
  auto operands = op->getOperands();
  auto memory = llvm::find_if(operands, [](Value operand) {
    return isa<RefType, TextureType>(operand.getType());
  });
  Place place = memory == operands.end() ? Place() : getPlace(*memory);
  if (effects.reads)
    insert(footprint.reads, place);
  if (effects.writes)
    insert(footprint.writes, place);
  footprint.hasFloatAtomic |=
      isa<AtomicOp>(op) && isFloatShaped(op->getResult(0).getType());
}

Footprint Footprints::get(Operation *op) {
  Footprint footprint;
  op->walk([&](Operation *inner) { addOwnAccesses(inner, footprint); });
  return footprint;
}

Footprint Footprints::summarize(FuncOp function) {
  Footprint anything{{Place()}, {Place()}, /*hasBarrier=*/true};
  if (function.isDeclaration())
    return anything;
  // The first entry stands while the body is read, which ends a recursion.
  if (auto [known, isNew] = summaries.try_emplace(function, anything); !isNew)
    return known->second;
  Footprint footprint = get(function);
  return summaries[function] = footprint;
}

void Footprints::resolve(FuncOp function, const Place &place, Places &resolved,
                         unsigned depth) {
  auto argument = dyn_cast_if_present<IntegerAttr>(place.root);
  if (!argument)
    return insert(resolved, place);
  if (function.getStage()) {
    Place parameter{
        place.owner, function.getSymNameAttr(), {argument.getInt()}};
    parameter.path.append(place.path);
    return insert(resolved, parameter);
  }
  ArrayRef<CallOp> calls = context.getCallSites(function);
  // Dividing the allowance among the callers bounds the whole search.
  if (calls.empty() || calls.size() > depth || function.getExported())
    return insert(resolved, Place{place.owner});
  for (CallOp call : calls)
    resolve(call->getParentOfType<FuncOp>(), atCall(call, place), resolved,
            depth / calls.size() - 1);
}

Places Footprints::resolve(FuncOp function, ArrayRef<Place> places) {
  Places resolved;
  for (const Place &place : places)
    resolve(function, place, resolved, precisionLimit);
  return resolved;
}

} // namespace mlir::slangir::autodiff
