// Makes the operations of ray tracing work on places.
//
// Up to here a payload goes in and comes out as a value, so the optimizer and
// autodiff need to know nothing about it. The targets want a variable, which
// the value is now stored to before the operation, and loaded from after it.

#include "../Editing.h"
#include "Rays.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Target.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_LOWERRAYSPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

namespace {

class RayLowering {
public:
  RayLowering(ModuleOp module, bool usesNV)
      : target(getTargetInfo(module)), symbols(module), builder(module),
        objects(symbols, usesNV), usesNV(usesNV) {}

  LogicalResult lower(FuncOp function, ArrayRef<RayOp> ops);

private:
  AddressSpace getDataSpace(RayData data) const;
  Value createDataPlace(RayOp op, Type type);
  LogicalResult rewrite(RayOp op);

  const shader::TargetInfo &target;
  SymbolTable symbols;
  OpBuilder builder;
  RayObjectPlaces objects;
  bool usesNV;
  /// The global for each type, in each space.
  std::map<AddressSpace, DenseMap<Type, GlobalOp>> globals;
};

struct LowerRays : slangir::impl::LowerRaysPassBase<LowerRays> {
  using Base::Base;
  void runOnOperation() override;
};

} // namespace

AddressSpace RayLowering::getDataSpace(RayData data) const {
  switch (data) {
  case RayData::Payload:
    return AddressSpace::RayPayload;
  case RayData::Callable:
    return AddressSpace::CallableData;
  case RayData::Reported:
    return AddressSpace::HitAttribute;
  default:
    return usesNV ? AddressSpace::HitObjectAttributeNV
                  : AddressSpace::HitObjectAttribute;
  }
}

Value RayLowering::createDataPlace(RayOp op, Type type) {
  const RayOperationInfo &info = op.getInfo();
  bool isPayload = info.takesData() && info.givesData();
  StringRef name = isPayload ? "payload" : "attributes";
  Type record = getRayRecord(
      builder.getStringAttr(isPayload ? "Payload" : "Attributes"),
      FieldAttr::get(builder.getStringAttr("value"), type), target);
  if (target.stageIO == shader::StageIOModel::Semantics)
    return VarOp::create(builder, op.getLoc(), RefType::get(record));

  AddressSpace space = getDataSpace(info.data);
  DenseMap<Type, GlobalOp> &known = globals[space];
  // GLSL names all but the reported attributes by their locations.
  Decorations decorations;
  if (info.data != RayData::Reported)
    decorations.varying.location =
        IntegerExprAttr::get(op.getContext(), known.size());
  GlobalOp &global = known[record];
  if (!global)
    global = addGlobal(symbols, op->getParentOfType<FuncOp>(), op.getLoc(),
                       name, space, record, decorations);
  return GlobalRefOp::create(builder, op.getLoc(), global);
}

/// Gives `op` the form that NVIDIA's extension has, if that is another.
static LogicalResult convertToNV(RayOp op) {
  using enum RayOperation;
  if (op.getKind() == ReorderByHint)
    op.setKind(ReorderByHintNV);
  if (op.getKind() != RecordMiss && op.getKind() != RecordMissMotion)
    return success();
  if (getConstantInteger(op.getOperand(0)) != 0)
    return emitError(op.getLoc(), "with NVIDIA's hit objects, a miss that is "
                                  "made cannot have flags");
  op.setKind(op.getKind() == RecordMiss ? RecordMissNV : RecordMissMotionNV);
  op->eraseOperand(0);
  return success();
}

/// Leaves `op`, whose new object may still have users, for the caller to erase.
LogicalResult RayLowering::rewrite(RayOp op) {
  const RayOperationInfo &info = op.getInfo();
  Location loc = op.getLoc();
  builder.setInsertionPoint(op);
  ValueRange inputs = op.getInputs().drop_back(info.takesData());
  SmallVector<Value> operands;
  if (info.creates)
    operands.push_back(objects.getPlace(builder, loc, op.getResult(0)));
  for (Value input : inputs)
    operands.push_back(isa<RayObjectType>(input.getType())
                           ? objects.getPlace(builder, loc, input)
                           : input);

  Value data;
  if (info.data != RayData::None) {
    Type type = info.takesData() ? op.getInputs().back().getType()
                                 : op.getResults().back().getType();
    if (holdsResources(type))
      return emitError(loc) << "'" << getDisplayName(type)
                            << "' holds a resource, so it cannot pass between "
                               "shaders";
    data = operands.emplace_back(createDataPlace(op, type));
    if (data.getType() != RefType::get(type))
      data = accessPath(builder, loc, data, PathStep(int64_t{0}));
    if (info.takesData())
      StoreOp::create(builder, loc, op.getInputs().back(), data);
  }

  ValueRange own = op.getResults().take_front(info.hasResult);
  auto placed =
      RayOp::create(builder, loc, own.getTypes(), op.getKindAttr(), operands);
  if (info.hasResult)
    own.front().replaceAllUsesWith(placed.getResult(0));
  if (info.givesData())
    op.getResults().back().replaceAllUsesWith(
        LoadOp::create(builder, loc, data));
  return success();
}

LogicalResult RayLowering::lower(FuncOp function, ArrayRef<RayOp> ops) {
  if (failed(objects.assign(function)))
    return failure();
  SmallVector<RayOp> replaced;
  for (RayOp op : ops) {
    bool hasPlaces = op.hasPlaces();
    if ((usesNV && failed(convertToNV(op))) ||
        (!hasPlaces && failed(rewrite(op))))
      return failure();
    if (!hasPlaces)
      replaced.push_back(op);
  }
  // Simplification removes what still carries the objects about.
  for (RayOp op : replaced) {
    builder.setInsertionPoint(op);
    if (op.getInfo().creates)
      op.getResult(0).replaceAllUsesWith(
          createUndef(builder, op.getLoc(), op.getResult(0).getType()));
    op.erase();
  }
  return success();
}

void LowerRays::runOnOperation() {
  ModuleOp module = getOperation();
  llvm::MapVector<FuncOp, SmallVector<RayOp>> ops;
  bool usesNV = prefersNV;
  module.walk([&](RayOp op) {
    ops[op->getParentOfType<FuncOp>()].push_back(op);
    usesNV |= op.getInfo().needsNV && op.getObjectKind() == RayObjectKind::Hit;
  });
  if (ops.empty())
    return markAllAnalysesPreserved();
  RayLowering lowering(
      module, usesNV && !shader::LayoutOptions::of(module).usesRegisters());
  for (auto &[function, within] : ops)
    if (failed(lowering.lower(function, within)))
      return signalPassFailure();
}
