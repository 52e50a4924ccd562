// Checks the conversions' preconditions, so that they need not.

#include "ShaderDialect/Conversion/LegalForm.h"
#include "ShaderDialect/Dialect/DerivedConstants.h"

#include "LegalTypes.h"
#include "Stages.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/RayOps.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Dialect/Target.h"
#include "ShaderDialect/Dialect/TargetOps.h"
#include "ShaderDialect/Dialect/TextureOps.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;
using shader::StageIOModel;
using shader::TargetInfo;

Type slangir::getResourceOrSelf(Type type) {
  auto array = dyn_cast<ArrayType>(type);
  return array && isResource(array.getElementType()) ? array.getElementType()
                                                     : type;
}

bool slangir::isDivergent(Value resource) {
  if (auto load = resource.getDefiningOp<LoadOp>())
    resource = load.getRef();
  auto access = resource.getDefiningOp<AccessOp>();
  if (!access || access.getIndices().empty())
    return false;
  Operation *index = access.getIndices().front().getDefiningOp();
  while (isa_and_present<CastOp, BitcastOp>(index))
    index = index->getOperand(0).getDefiningOp();
  return isa_and_present<NonUniformOp>(index);
}

bool slangir::needsNeighbours(Operation *op) {
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  if (!intrinsic)
    return takesImplicitDerivatives(op);
  return intrinsic.getInfo().stages == IntrinsicStages::WithDerivatives;
}

namespace {

class Verifier {
public:
  Verifier(const SymbolTable &symbols, const TargetInfo &target)
      : types(symbols, target), target(target) {}

  LogicalResult verifyGlobal(GlobalOp global);
  LogicalResult verifyFunction(FuncOp function);

private:
  LogicalResult verifyValue(Value value);
  LogicalResult verifyOp(Operation *op);
  LogicalResult refuseType(Location loc, Type type);

  LegalTypes types;
  const TargetInfo &target;
};

} // namespace

LogicalResult Verifier::refuseType(Location loc, Type type) {
  return emitError(loc) << target.displayName
                        << " cannot hold a value of type '"
                        << getDisplayName(type) << "' here";
}

LogicalResult Verifier::verifyValue(Value value) {
  Type type = value.getType();
  Operation *op = value.getDefiningOp();
  bool legal = false;
  if (auto ref = dyn_cast<RefType>(type)) {
    type = ref.getValueType();
    legal = op && (!isa<VarOp>(op) || isa<RayObjectType>(type))
                ? types.isPlace(type)
                : types.isValue(type);
  } else {
    legal =
        isResource(type) ? isa_and_present<LoadOp>(op) : types.isValue(type);
  }
  return legal ? success() : refuseType(value.getLoc(), type);
}

static LogicalResult verifyExit(Operation *op, unsigned depth) {
  Operation *parent = op->getParentOp();
  while (isa<IfOp>(parent))
    parent = parent->getParentOp();
  if (depth != 0 || (isa<BreakOp>(op) && isa<SwitchOp>(parent)))
    return op->emitOpError("leaves more than its loop; run "
                           "slangir-materialize first");
  return success();
}

static LogicalResult verifyAtomicOn(AtomicOp op, Type type) {
  if (!isa<FloatType>(type) && !type.isInteger(32) && !type.isInteger(64))
    return emitError(op.getLoc()) << "there are no atomic operations on '"
                                  << getDisplayName(op.getType()) << "'";
  if (llvm::is_contained({AddressSpace::Function, AddressSpace::Private},
                         getAddressSpace(op.getRef())))
    return emitError(op.getLoc(), "an atomic operation needs a buffer, a "
                                  "texture or 'groupshared' memory");
  return success();
}

LogicalResult slangir::verifyAtomic(AtomicOp op) {
  return verifyAtomicOn(op, op.getType());
}

/// NVIDIA's extension to Vulkan also updates two or four halves at once.
static LogicalResult verifyVulkanAtomic(AtomicOp op) {
  auto vector = dyn_cast<VecType>(op.getType());
  bool isHalves = vector && vector.getElementType().isF16() &&
                  vector.getSize() % 2 == 0 &&
                  op.getKind() >= AtomicKind::Exchange;
  return verifyAtomicOn(op, isHalves ? vector.getElementType() : op.getType());
}

LogicalResult Verifier::verifyOp(Operation *op) {
  for (Value result : op->getResults())
    if (failed(verifyValue(result)))
      return failure();
  auto require = [&](bool holds, const char *message) -> LogicalResult {
    return holds ? success() : op->emitOpError(message);
  };
  return TypeSwitch<Operation *, LogicalResult>(op)
      .Case<ConstantOp, AddOp, MulOp, SubOp, DivOp, NegOp, ConstructOp, SplatOp,
            SwizzleOp, LoadOp, StoreOp, AccessOp, VarOp, IfOp, LoopOp, YieldOp,
            ReturnOp, CompareOp, SelectOp, CastOp, NotOp, RemOp, AndOp, OrOp,
            XorOp, ShlOp, ShrOp, CallOp, BufferRefOp, BufferLengthOp,
            NonUniformOp, PrintfOp, AbortOp, AssemblyOp, PreludeOp, DiscardOp,
            UnreachableOp, TextureGatherOp, TextureLevelOp, TextureLoadOp,
            TextureStoreOp, TexelRefOp, TextureSizeOp, TextureCountOp>(
          [](Operation *) { return success(); })
      .Case<IntrinsicOp, TargetCodeOp>([&](Operation *) {
        return require(op->getNumResults() <= 1, "has more than one result");
      })
      .Case<ExtractOp, InsertOp>([&](auto part) {
        return require(
            part.getIndices().empty() ||
                isa<VecType>(part.getAggregate().getType()),
            "indexes a value dynamically; run slangir-materialize first");
      })
      .Case<BreakOp, ContinueOp>(
          [&](auto exit) { return verifyExit(op, exit.getDepth()); })
      .Case([&](RayOp ray) {
        return require(ray.hasPlaces(),
                       "takes values; run slangir-lower-rays first");
      })
      .Case(target.bindings == shader::BindingModel::DescriptorSets
                ? verifyVulkanAtomic
                : verifyAtomic)
      .Case([&](TextureSampleOp sample) -> LogicalResult {
        if (!target.hasVariableSampleOffsets && sample.getOffset() &&
            !getConstant(sample.getOffset()))
          return emitError(sample.getLoc(),
                           "the offset of a sample must be a constant");
        return success();
      })
      .Case([&](SwitchOp choice) {
        Type type = choice.getSelector().getType();
        return require(type.isInteger() && !type.isInteger(1),
                       "needs an integer selector");
      })
      .Case([&](BitcastOp cast) {
        auto isPlain = [](Type type) {
          return !isa<MatrixType, ArrayType, StructType>(type) &&
                 !getScalarType(type).isInteger(1);
        };
        return require(isPlain(cast.getInput().getType()) &&
                           isPlain(cast.getType()),
                       "must join scalars, vectors or pointers");
      })
      .Case([&](DerefOp deref) {
        return require(!deref.getIndex() &&
                           LegalTypes::isScalar(
                               getScalarType(deref.getType().getValueType())),
                       "must give a scalar or a vector, without an index");
      })
      .Case([&](GlobalRefOp ref) {
        return require(ref.getSpace() != AddressSpace::SpecializationConstant ||
                           llvm::all_of(ref->getUsers(), llvm::IsaPred<LoadOp>),
                       "of a specialization constant can only be loaded");
      })
      .Default([&](Operation *) {
        return op->emitOpError("is not part of the legal form");
      });
}

LogicalResult Verifier::verifyFunction(FuncOp function) {
  if (function.isDeclaration() || !function.getSymNameAttr())
    return function.emitError("'")
           << function.getDisplayName() << "' has no definition";
  if (function.getNumResults() > 1)
    return function.emitOpError(
        "has more than one result; run slangir-materialize first");
  if (function.getStage() && target.stageIO == StageIOModel::Globals &&
      (function.getNumArguments() || function.getNumResults()))
    return function.emitOpError("is an entry point that still has a signature");
  for (Value argument : function.getArguments())
    if (failed(verifyValue(argument)))
      return failure();
  for (Type type : function.getResultTypes())
    if (!types.isValue(type))
      return refuseType(function.getLoc(), type);

  auto visit = [&](Operation *op) -> WalkResult { return verifyOp(op); };
  return failure(
      function.getBody().walk<WalkOrder::PreOrder>(visit).wasInterrupted());
}

LogicalResult Verifier::verifyGlobal(GlobalOp global) {
  Type type = global.getType();
  bool holdsResource = isResource(getResourceOrSelf(type));
  bool legal = types.isPlace(type) && global.getSymNameAttr();
  switch (global.getSpace()) {
  case AddressSpace::Uniform:
    legal &= holdsResource;
    break;
  case AddressSpace::SpecializationConstant:
    legal &= LegalTypes::isScalar(type);
    break;
  case AddressSpace::Input:
  case AddressSpace::Output:
    legal &= target.stageIO == StageIOModel::Globals;
    [[fallthrough]];
  case AddressSpace::Workgroup:
    legal &= types.isValue(type);
    break;
  case AddressSpace::Private:
    legal &= types.isValue(type) || isa<RayObjectType>(type);
    break;
  default:
    legal &= isRayDataSpace(global.getSpace()) && types.isValue(type) &&
             target.stageIO == StageIOModel::Globals;
  }
  if (!legal)
    return refuseType(global.getLoc(), type);
  if (global.getInitializerAttr())
    return global.emitOpError("still has an initializer");
  if (Attribute value = global.getValueAttr();
      value && !getDerivation(global) && !isConstantOfType(value, type))
    return global.emitOpError("has a value that does not fit its type");
  return success();
}

LogicalResult slangir::verifyLegalForm(ModuleOp module, shader::Target id) {
  const TargetInfo &target = shader::getTargetInfo(id);
  if (failed(verifyTarget(module, target)))
    return failure();
  SymbolTable symbols(module);
  Verifier verifier(symbols, target);
  for (Operation &op : *module.getBody()) {
    LogicalResult result =
        TypeSwitch<Operation *, LogicalResult>(&op)
            .Case([&](GlobalOp op) { return verifier.verifyGlobal(op); })
            .Case([&](FuncOp op) { return verifier.verifyFunction(op); })
            .Default([](Operation *other) {
              return other->emitOpError("is not part of the legal form");
            });
    if (failed(result))
      return failure();
  }
  return verifyStages(module, symbols, target);
}
