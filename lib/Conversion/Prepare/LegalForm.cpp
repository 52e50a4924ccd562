// Checks the conversions' preconditions in one walk, so that they need not.

#include "ShaderDialect/Conversion/LegalForm.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Decorations.h"
#include "ShaderDialect/Dialect/Intrinsics.h"
#include "ShaderDialect/Dialect/LateSizes.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Dialect/TargetOps.h"
#include "ShaderDialect/Dialect/TextureOps.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;
using shader::Target;

std::optional<int64_t> Decorations::getInteger(StringRef key) const {
  if (auto integer = dyn_cast_if_present<IntegerAttr>(get(key)))
    return integer.getValue().getSExtValue();
  return std::nullopt;
}

StringRef Decorations::getString(StringRef key) const {
  auto string = dyn_cast_if_present<StringAttr>(get(key));
  return string ? string.getValue() : StringRef();
}

SmallVector<Attribute, 3> slangir::getThreadCounts(MLIRContext *context,
                                                   Decorations entryPoint) {
  SmallVector<Attribute, 3> counts(3, getCompileTimeInteger(context, 1));
  auto given =
      dyn_cast_if_present<ArrayAttr>(entryPoint.get(decoration::numThreads));
  if (!given)
    return counts;
  for (auto [count, value] : llvm::zip(counts, given)) {
    if (auto instance = dyn_cast<InstanceAttr>(value))
      count = instance.getSymbol();
    else if (isa<IntegerAttr, FlatSymbolRefAttr>(value))
      count = value;
  }
  return counts;
}

bool slangir::isNativeMatrix(MatrixType type) {
  return isFloatShaped(type) && getElementCount(type) >= 2 &&
         getElementCount(type.getRowType()) >= 2;
}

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

static bool isScalar(Type type) {
  if (auto integer = dyn_cast<IntegerType>(type))
    return llvm::is_contained({1u, 8u, 16u, 32u, 64u}, integer.getWidth());
  return isa<Float16Type, Float32Type, Float64Type>(type);
}

bool slangir::needsNeighbours(Operation *op) {
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  if (!intrinsic)
    return takesImplicitDerivatives(op);
  StringRef instruction = intrinsic.getInfo().spirvFloat;
  return instruction.starts_with("DPd") || instruction.starts_with("Fwidth");
}

bool slangir::hasLinearDerivatives(MLIRContext *context,
                                   Decorations entryPoint) {
  if (entryPoint.has(decoration::derivativeGroup))
    return entryPoint.getString(decoration::derivativeGroup) == "linear";
  auto height = dyn_cast<IntegerAttr>(getThreadCounts(context, entryPoint)[1]);
  return height && height.getValue().isOne();
}

namespace {

class Verifier {
public:
  Verifier(ModuleOp module, Target target) : symbols(module), target(target) {}

  LogicalResult verifyGlobal(GlobalOp global);
  LogicalResult verifyFunction(FuncOp function);
  LogicalResult verifyStages(ModuleOp module);

private:
  bool isSpecializationConstant(StringAttr symbol);
  bool isData(Type type);
  bool isDataUncached(Type type);
  bool isPlace(Type type);
  bool isValue(Type type);
  LogicalResult verifyValue(Value value);
  LogicalResult verifyExit(Operation *op, unsigned depth);
  LogicalResult verifyOp(Operation *op);
  LogicalResult refuseType(Location loc, Type type);
  LogicalResult verifyDerivativeGroup(FuncOp entry, Location loc);

  struct Summary {
    Operation *discard = nullptr;
    Operation *derivative = nullptr;
    SmallVector<FuncOp> callees;
  };

  SymbolTable symbols;
  Target target;
  DenseMap<Type, bool> dataTypes, valueTypes;
  DenseMap<Operation *, Summary> summaries;
};

} // namespace

bool Verifier::isSpecializationConstant(StringAttr symbol) {
  auto global = symbol ? symbols.lookup<GlobalOp>(symbol) : GlobalOp();
  return global && global.getSpace() == AddressSpace::SpecializationConstant;
}

bool Verifier::isDataUncached(Type type) {
  return TypeSwitch<Type, bool>(type)
      .Case([&](VecType vector) {
        std::optional<int64_t> size = getElementCount(vector);
        return isScalar(vector.getElementType()) && size <= 4 &&
               size >= (target == Target::HLSL ? 1 : 2);
      })
      .Case([&](MatrixType matrix) {
        std::optional<int64_t> rows = getElementCount(matrix);
        return rows >= 1 && rows <= 4 && isData(matrix.getRowType()) &&
               (target == Target::HLSL || isNativeMatrix(matrix));
      })
      .Case([&](ArrayType array) {
        return (!array.isSized() || getElementCount(array) > 0 ||
                isSpecializationConstant(getLateSize(array))) &&
               isData(array.getElementType());
      })
      .Case([&](StructType record) {
        return !record.getFields().empty() &&
               llvm::all_of(record.getFields(), [&](FieldAttr field) {
                 return isData(field.getType());
               });
      })
      .Case([&](PointerType pointer) {
        return target != Target::HLSL &&
               pointer.getSpace() == AddressSpace::Device;
      })
      .Default(isScalar);
}

bool Verifier::isData(Type type) {
  if (auto known = dataTypes.find(type); known != dataTypes.end())
    return known->second;
  bool result = isDataUncached(type);
  return dataTypes[type] = result;
}

/// Only a buffer may hold an array without a size.
bool Verifier::isValue(Type type) {
  auto [entry, isNew] = valueTypes.try_emplace(type);
  if (isNew)
    entry->second = isData(type) && !type.walk([](ArrayType array) {
                                           return array.isSized()
                                                      ? WalkResult::advance()
                                                      : WalkResult::interrupt();
                                         })
                                         .wasInterrupted();
  return entry->second;
}

/// Whether a global may have this type.
bool Verifier::isPlace(Type type) {
  if (auto array = dyn_cast<ArrayType>(type))
    if (array.isSized() && getElementCount(array).value_or(0) <= 0 &&
        !isSpecializationConstant(getLateSize(array)))
      return false;
  return TypeSwitch<Type, bool>(getResourceOrSelf(type))
      .Case([&](BufferType buffer) {
        if (buffer.getKind() == BufferKind::ByteAddress)
          return target == Target::HLSL;
        return isData(buffer.getElementType()) &&
               (buffer.getKind() == BufferKind::Structured ||
                (buffer.getKind() == BufferKind::Constant &&
                 isa<StructType>(buffer.getElementType())));
      })
      .Case([&](TextureType texture) {
        return isScalar(getScalarType(texture.getElementType())) &&
               isData(texture.getElementType());
      })
      .Case([](SamplerType) { return true; })
      .Default([&](Type other) { return isData(other); });
}

LogicalResult Verifier::refuseType(Location loc, Type type) {
  static constexpr StringLiteral names[] = {"SPIR-V", "HLSL", "GLSL"};
  return emitError(loc) << names[llvm::to_underlying(target)]
                        << " cannot hold a value of type '"
                        << getDisplayName(type) << "' here";
}

LogicalResult Verifier::verifyValue(Value value) {
  Type type = value.getType();
  Operation *op = value.getDefiningOp();
  bool legal = false;
  if (auto ref = dyn_cast<RefType>(type)) {
    type = ref.getValueType();
    legal = op && !isa<VarOp>(op) ? isPlace(type) : isValue(type);
  } else {
    legal = isResource(type) ? isa_and_present<LoadOp>(op) : isValue(type);
  }
  return legal ? success() : refuseType(value.getLoc(), type);
}

LogicalResult Verifier::verifyExit(Operation *op, unsigned depth) {
  Operation *parent = op->getParentOp();
  while (isa<IfOp>(parent))
    parent = parent->getParentOp();
  if (depth != 0 || (isa<BreakOp>(op) && isa<SwitchOp>(parent)))
    return op->emitOpError("leaves more than its loop; run "
                           "slangir-materialize first");
  return success();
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
            XorOp, ShlOp, ShrOp, CallOp, BufferRefOp, BufferLengthOp, AtomicOp,
            NonUniformOp, PrintfOp, DiscardOp, UnreachableOp, TextureSampleOp,
            TextureGatherOp, TextureLevelOp, TextureLoadOp, TextureStoreOp,
            TexelRefOp, TextureSizeOp, TextureCountOp>(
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
        return require(
            !deref.getIndex() &&
                isScalar(getScalarType(deref.getType().getValueType())),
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
  if (function.getStage() && target != Target::HLSL &&
      (function.getNumArguments() || function.getNumResults()))
    return function.emitOpError("is an entry point that still has a signature");
  for (Value argument : function.getArguments())
    if (failed(verifyValue(argument)))
      return failure();
  for (Type type : function.getResultTypes())
    if (!isValue(type))
      return refuseType(function.getLoc(), type);

  Summary &summary = summaries[function];
  auto visit = [&](Operation *op) -> WalkResult {
    if (auto call = dyn_cast<CallOp>(op))
      summary.callees.push_back(
          symbols.lookup<FuncOp>(call.getCalleeAttr().getAttr()));
    else if (!summary.discard && isa<DiscardOp>(op))
      summary.discard = op;
    else if (!summary.derivative && needsNeighbours(op))
      summary.derivative = op;
    return verifyOp(op);
  };
  return failure(
      function.getBody().walk<WalkOrder::PreOrder>(visit).wasInterrupted());
}

LogicalResult Verifier::verifyGlobal(GlobalOp global) {
  Type type = global.getType();
  bool holdsResource = isResource(getResourceOrSelf(type));
  bool legal = isPlace(type) && global.getSymNameAttr();
  switch (global.getSpace()) {
  case AddressSpace::Uniform:
    legal &= holdsResource;
    break;
  case AddressSpace::SpecializationConstant:
    legal &= isScalar(type);
    break;
  case AddressSpace::Input:
  case AddressSpace::Output:
    legal &= target != Target::HLSL;
    [[fallthrough]];
  case AddressSpace::Private:
  case AddressSpace::Workgroup:
    legal &= isValue(type);
    break;
  default:
    legal = false;
  }
  if (!legal)
    return refuseType(global.getLoc(), type);
  if (global.getInitializerAttr())
    return global.emitOpError("still has an initializer");
  if (Attribute value = global.getValueAttr();
      value && !isConstantOfType(value, type))
    return global.emitOpError("has a value that does not fit its type");
  return success();
}

/// Checks that a compute shader's threads divide into groups of neighbours.
LogicalResult Verifier::verifyDerivativeGroup(FuncOp entry, Location loc) {
  Decorations decorations = entry.getDecorationsAttr();
  // A specialization constant gets the benefit of the doubt.
  auto counts = llvm::map_to_vector(
      getThreadCounts(entry.getContext(), decorations), [](Attribute count) {
        auto known = dyn_cast<IntegerAttr>(count);
        return known ? known.getValue().getZExtValue() : 4;
      });
  auto require = [&](bool holds, StringRef what) -> LogicalResult {
    if (holds)
      return success();
    return emitError(loc) << "to take derivatives between its threads, '"
                          << entry.getDisplayName() << "' needs " << what;
  };
  if (!hasLinearDerivatives(entry.getContext(), decorations))
    return require(counts[0] % 2 == 0 && counts[1] % 2 == 0,
                   "even thread counts in x and y");
  if (target == Target::HLSL && counts[1] * counts[2] != 1)
    return require(false, "all of them in x, or quads, on HLSL");
  return require(llvm::product_of(counts) % 4 == 0,
                 "a multiple of four of them");
}

/// Only a fragment can be discarded, and a vertex has no neighbours.
LogicalResult Verifier::verifyStages(ModuleOp module) {
  for (FuncOp entry : module.getOps<FuncOp>()) {
    Stage stage = entry.getStage().value_or(Stage::Fragment);
    if (stage == Stage::Fragment)
      continue;
    auto refuse = [&](Operation *op, StringRef what) {
      return emitError(op->getLoc())
             << what << " shader, but '" << entry.getDisplayName() << "' is a "
             << stringifyStage(stage) << " shader";
    };
    if (Decorations(entry.getDecorationsAttr())
            .has(decoration::derivativeGroup) &&
        failed(verifyDerivativeGroup(entry, entry.getLoc())))
      return failure();
    SetVector<Operation *> reached;
    reached.insert(entry);
    for (size_t index = 0; index < reached.size(); ++index) {
      const Summary &summary = summaries[reached[index]];
      if (summary.discard)
        return refuse(summary.discard, "'discard' needs a fragment");
      if (summary.derivative && stage != Stage::Compute)
        return refuse(summary.derivative, "a derivative between pixels needs "
                                          "a fragment or compute");
      if (summary.derivative &&
          failed(verifyDerivativeGroup(entry, summary.derivative->getLoc())))
        return failure();
      reached.insert_range(summary.callees);
    }
  }
  return success();
}

LogicalResult slangir::verifyLegalForm(ModuleOp module, Target target) {
  Verifier verifier(module, target);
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
  return verifier.verifyStages(module);
}
