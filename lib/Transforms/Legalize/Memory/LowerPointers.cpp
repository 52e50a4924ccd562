// Turns the places behind pointers into arithmetic on 64-bit addresses, so that
// no target needs a pointer to a laid-out struct, or to a struct that points to
// itself.

#include "../Editing.h"
#include "ByteOffset.h"
#include "MemoryModel.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"

#include <map>

namespace mlir::slangir {
#define GEN_PASS_DEF_LOWERPOINTERSPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

namespace {

class DeviceMemory : public MemoryModel {
public:
  DeviceMemory(DerefOp deref, MemoryLayout &layout)
      : MemoryModel(deref), deref(deref), layout(layout),
        pointee(deref.getType().getValueType()) {}

private:
  bool isLeaf(PathRef path, Type type) override {
    return isa<VecType>(type) ? ByteOffset(layout, pointee, path).isContiguous
                              : !isAggregate(type);
  }

  Value getPointer(PathRef path, Type pointerType) {
    ByteOffset offset(layout, pointee, path);
    if (Value index = deref.getIndex())
      offset.addScaled(index, layout.getExtent(pointee).getStride());
    Value address = BitcastOp::create(builder, loc,
                                      getUnsignedType(builder.getContext(), 64),
                                      deref.getPointer());
    return BitcastOp::create(builder, loc, pointerType,
                             offset.addTo(builder, loc, address));
  }

  Value getRef(PathRef path, Type type) override {
    if (Type scalar = getScalarType(type); scalar.isSignlessInteger(1))
      type = withScalarType(type,
                            getUnsignedType(builder.getContext(),
                                            8 * layout.getExtent(scalar).size));
    else if (isa<PointerType>(type))
      type = getUnsignedType(builder.getContext(), 64);
    return DerefOp::create(
        builder, loc, RefType::get(type),
        getPointer(path, getPointerTo(AddressSpace::Device, type)), Value());
  }

  LogicalResult rewriteOther(OpOperand &use, PathRef path, Type type) override {
    auto address = dyn_cast<AddressOfOp>(use.getOwner());
    if (!address)
      return MemoryModel::rewriteOther(use, path, type);
    if (isAggregate(type) && address.getType().getLayout() !=
                                 deref.getPointer().getType().getLayout())
      return emitError(address.getLoc(), "this reference would forget the "
                                         "layout of its pointer");
    address.replaceAllUsesWith(getPointer(path, address.getType()));
    address.erase();
    return success();
  }

  DerefOp deref;
  MemoryLayout &layout;
  Type pointee;
};

struct LowerPointers : slangir::impl::LowerPointersPassBase<LowerPointers> {
  void runOnOperation() override;
};

} // namespace

static Value addIndices(OpBuilder &builder, Location loc, PathStep start,
                        Value distance) {
  return builder.createOrFold<AddOp>(
      loc, toValue(builder, loc, start, distance.getType()), distance);
}

/// The place that `deref` names if its pointer is visibly the address of one,
/// which then need not be in device memory. Otherwise null.
static Value findPlace(DerefOp deref) {
  auto address = deref.getPointer().getDefiningOp<AddressOfOp>();
  if (!address || address.getRef().getType() != deref.getType())
    return {};
  Value place = address.getRef();
  Value distance = deref.getIndex();
  if (!distance || getConstantInteger(distance) == 0)
    return place;
  if (getAddressSpace(place) == AddressSpace::Device)
    return {};

  OpBuilder builder(deref);
  Location loc = deref.getLoc();
  if (auto element = place.getDefiningOp<BufferRefOp>();
      element &&
      element.getBuffer().getType().getKind() == BufferKind::Structured)
    return BufferRefOp::create(
        builder, loc, deref.getType(), element.getBuffer(),
        addIndices(builder, loc, Value(element.getIndex()), distance));
  auto access = place.getDefiningOp<AccessOp>();
  if (!access || access.getStaticPath().empty())
    return {};
  Path path = access.getPath();
  if (!isa<ArrayType, VecType>(
          getTypeAtPath(access.getBase().getType().getValueType(),
                        PathRef(path).drop_back())))
    return {};
  path.back() = addIndices(builder, loc, path.back(), distance);
  return accessPath(builder, loc, access.getBase(), path);
}

static LogicalResult lower(ModuleOp module) {
  SmallVector<DerefOp> derefs;
  module.walk([&](DerefOp deref) {
    Value place = findPlace(deref);
    if (!place)
      return derefs.push_back(deref);
    deref.replaceAllUsesWith(place);
    deref.erase();
  });

  auto options = shader::LayoutOptions::of(module);
  std::map<LayoutRule, MemoryLayout> layouts;
  for (DerefOp deref : derefs) {
    if (!options.target->hasPointers && !deref.use_empty())
      return emitError(deref.getLoc())
             << options.target->displayName << " has no pointers";
    LayoutRule rule = getLayoutRule(deref.getPointer().getType(), options);
    MemoryLayout &layout =
        layouts.try_emplace(rule, rule, options.rowMajor).first->second;
    if (failed(DeviceMemory(deref, layout).rewriteUses(deref)))
      return failure();
    deref.erase();
  }

  WalkResult result = module.walk([](AddressOfOp address) -> WalkResult {
    if (!address.use_empty())
      return emitError(address.getLoc(),
                       "only device memory has addresses; this pointer can be "
                       "dereferenced, but not stored, chosen or converted");
    address.erase();
    return WalkResult::advance();
  });
  return failure(result.wasInterrupted());
}

void LowerPointers::runOnOperation() {
  if (failed(lower(getOperation())))
    signalPassFailure();
}
