// Ray tracing.

#include "ShaderDialect/Dialect/RayOps.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "mlir/IR/OpImplementation.h"

using namespace mlir;
using namespace mlir::slangir;

static constexpr uint32_t getStageBit(Stage stage) {
  return 1U << llvm::to_underlying(stage);
}

static ArrayRef<RayOperationInfo> getRayOperations() {
  constexpr uint32_t generation = getStageBit(Stage::RayGeneration),
                     intersection = getStageBit(Stage::Intersection),
                     anyHit = getStageBit(Stage::AnyHit),
                     closestHit = getStageBit(Stage::ClosestHit),
                     miss = getStageBit(Stage::Miss),
                     callable = getStageBit(Stage::Callable);
  constexpr uint32_t tracers = generation | closestHit | miss,
                     withHit = anyHit | closestHit,
                     withPrimitive = withHit | intersection,
                     withRay = withPrimitive | miss;
  static constexpr RayOperationInfo table[] = {
#define RAY_OPERATION(enumerator, spelling, ...)                               \
  {.name = spelling, __VA_ARGS__},
#include "ShaderDialect/Dialect/RayOperations.def"
  };
  return table;
}

const RayOperationInfo &slangir::getRayOperationInfo(RayOperation operation) {
  return getRayOperations()[llvm::to_underlying(operation)];
}

std::optional<RayOperation> slangir::lookupRayOperation(StringRef name) {
  for (auto [index, row] : llvm::enumerate(getRayOperations()))
    if (row.name == name)
      return static_cast<RayOperation>(index);
  return std::nullopt;
}

bool slangir::isSceneAddress(Type type) {
  auto words = dyn_cast<VecType>(type);
  return words && words.getElementType().isUnsignedInteger(32) &&
         getElementCount(words) == 2;
}

bool slangir::isRayDataSpace(AddressSpace space) {
  using enum AddressSpace;
  return llvm::is_contained({RayPayload, IncomingRayPayload, CallableData,
                             IncomingCallableData, HitAttribute,
                             HitObjectAttribute, HitObjectAttributeNV},
                            space);
}

//===----------------------------------------------------------------------===//
// Syntax
//===----------------------------------------------------------------------===//

static ParseResult parseRayOperation(AsmParser &parser,
                                     RayOperationAttr &attribute) {
  SMLoc location = parser.getCurrentLocation();
  StringRef name;
  if (parser.parseKeyword(&name))
    return failure();
  std::optional<RayOperation> operation = lookupRayOperation(name);
  if (!operation)
    return parser.emitError(location)
           << "unknown ray operation '" << name << "'";
  attribute = RayOperationAttr::get(parser.getContext(), *operation);
  return success();
}

static void printRayOperation(AsmPrinter &printer, Operation *,
                              RayOperationAttr attribute) {
  printer << getRayOperationInfo(attribute.getValue()).name;
}

Attribute RayOperationAttr::parse(AsmParser &parser, Type) {
  RayOperationAttr attribute;
  if (parser.parseLess() || parseRayOperation(parser, attribute) ||
      parser.parseGreater())
    return {};
  return attribute;
}

void RayOperationAttr::print(AsmPrinter &printer) const {
  printer << '<' << getRayOperationInfo(getValue()).name << '>';
}

//===----------------------------------------------------------------------===//
// RayOp
//===----------------------------------------------------------------------===//

bool RayOp::hasPlaces() {
  if (llvm::any_of(getOperandTypes(), llvm::IsaPred<RefType>))
    return true;
  return getInfo().data == RayData::None && !getObjectKind();
}

std::optional<RayObjectKind> RayOp::getObjectKind() {
  for (TypeRange types : {TypeRange(getResults()), TypeRange(getInputs())})
    if (!types.empty())
      if (auto object = dyn_cast<RayObjectType>(stripReference(types.front())))
        return object.getKind();
  return std::nullopt;
}

ValueRange RayOp::getExplicitInputs() {
  return getInputs()
      .drop_front(getKind() == RayOperation::SetTableIndex)
      .drop_back(getInfo().data == RayData::Reported);
}

Value RayOp::getTraversalFlags() {
  using enum RayOperation;
  if (!llvm::is_contained(
          {Trace, TraceMotion, BeginQuery, TraceHit, TraceHitMotion},
          getKind()))
    return {};
  return getOperand(getInfo().creates && hasPlaces() ? 2 : 1);
}

uint32_t RayOp::getStages() {
  // Only the stages that may create an object can ask for its properties.
  return getInfo().isProperty && !isSystemValue() ? ~0U : getInfo().stages;
}

void RayOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  // In an intersection shader, each hit that is reported shortens the ray.
  if (!isSystemValue() || getKind() == RayOperation::Distance)
    effects.emplace_back(MemoryEffects::Read::get());
  if (!getInfo().isProperty)
    effects.emplace_back(MemoryEffects::Write::get());
}

/// Besides those of `RayOperationInfo::inputs`, `b` is a Boolean, `d` is a
/// payload or attributes, and `r` is any value.
static bool fitsLetter(Type type, char letter, bool hasPlaces) {
  if (isa<RefType>(type) != (hasPlaces && StringRef("qhd").contains(letter)))
    return false;
  type = stripReference(type);
  auto object = dyn_cast<RayObjectType>(type);
  switch (letter) {
  case 's':
    return isa<AccelerationStructureType>(type) || isSceneAddress(type);
  case 'q':
  case 'h':
    return object &&
           (object.getKind() == RayObjectKind::Query) == (letter == 'q');
  case 'i':
    return type.isInteger(32);
  case 'b':
    return type.isInteger(1);
  case 'f':
    return type.isF32();
  case 'v':
    return type == VecType::get(Float32Type::get(type.getContext()), 3);
  default:
    return true;
  }
}

LogicalResult RayOp::verify() {
  const RayOperationInfo &info = getInfo();
  bool placed = hasPlaces();
  std::string inputs = info.inputs.str(), results = info.hasResult ? "r" : "";
  if (info.isProperty && !isSystemValue())
    inputs = getObjectKind() != RayObjectKind::Query ? "h"
             : getNumOperands() == 1                 ? "q"
                                                     : "qb";
  if (info.creates)
    (placed ? inputs : results).insert(0, 1, info.creates);
  if (placed ? info.data != RayData::None : info.takesData())
    inputs += 'd';
  if (!placed && info.givesData())
    results += 'd';

  auto fit = [&](TypeRange types, StringRef letters) {
    return llvm::equal(types, letters, [&](Type type, char letter) {
      return fitsLetter(type, letter, placed);
    });
  };
  if (!fit(getOperandTypes(), inputs) || !fit(getResultTypes(), results))
    return emitOpError() << info.name << " must take '" << inputs
                         << "' and give '" << results << "'";
  if (!placed && info.takesData() && info.givesData() &&
      getInputs().back().getType() != getResults().back().getType())
    return emitOpError("must give the type of payload that it takes");
  if (inputs == "qb" && !getConstant(getOperand(1)))
    return emitOpError("must choose its hit by a constant");
  return success();
}

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/RayOps.cpp.inc"

void SlangIRDialect::registerRayOps() {
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/RayOps.cpp.inc"
      >();
}
