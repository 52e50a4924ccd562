// Verifies the ops that this project adds to the spirv dialect, and adds them.

#include "ShaderDialect/Dialect/SPIRVExtras/Ops.h"

#include "ShaderDialect/Dialect/SPIRVExtras/Extras.h"
#include "ShaderDialect/Dialect/SPIRVExtras/Grammar.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"

using namespace mlir;
using namespace mlir::spirv::extras;

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/SPIRVExtras/Ops.cpp.inc"

template <typename... Ops>
static void addOperations(Dialect &dialect) {
  (RegisteredOperationName::insert<Ops>(dialect), ...);
}

static void addExtras(MLIRContext *context, spirv::SPIRVDialect *dialect) {
  if (RegisteredOperationName::lookup(TypeID::get<InstructionOp>(), context))
    return;
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/SPIRVExtras/Ops.cpp.inc"
      >(*dialect);
}

void spirv::extras::registerDialect(DialectRegistry &registry) {
  registry.insert<SPIRVDialect>();
  registry.addExtension(addExtras);
}

static constexpr StringLiteral samplerName = "slang.sampler";

Type spirv::extras::getSamplerType(MLIRContext *context) {
  return StructType::getEmpty(context, samplerName);
}

bool spirv::extras::isSamplerType(Type type) {
  auto record = dyn_cast<StructType>(type);
  return record && record.getIdentifier() == samplerName;
}

Type spirv::extras::getOpaqueType(MLIRContext *context, StringRef instruction) {
  return StructType::getEmpty(context, ("slang." + instruction).str());
}

StringRef spirv::extras::getOpaqueInstruction(Type type) {
  auto record = dyn_cast<StructType>(type);
  StringRef name = record ? record.getIdentifier() : "";
  return name.consume_front("slang.") && name.starts_with("Type") &&
                 lookupInstruction(name)
             ? name
             : "";
}

static constexpr StringLiteral untypedName = "slang.untyped";

Type spirv::extras::getUntypedPointee(MLIRContext *context) {
  return StructType::getEmpty(context, untypedName);
}

bool spirv::extras::isUntypedPointer(Type type) {
  auto pointer = dyn_cast<PointerType>(type);
  auto record =
      pointer ? dyn_cast<StructType>(pointer.getPointeeType()) : nullptr;
  return record && record.getIdentifier() == untypedName;
}

uint32_t spirv::extras::encode(StorageClass storage) {
  if (storage == hitObjectAttributeEXT)
    return lookupEnumerant("StorageClass", "HitObjectAttributeEXT")->code;
  if (storage == hitObjectAttributeNV)
    return lookupEnumerant("StorageClass", "HitObjectAttributeNV")->code;
  return llvm::to_underlying(storage);
}

bool spirv::extras::isConstantOfType(Attribute value, Type type) {
  if (isa<UnitAttr>(value))
    return true;
  if (isa<IntegerAttr, FloatAttr>(value))
    return cast<TypedAttr>(value).getType() == type;
  auto elements = dyn_cast<ArrayAttr>(value);
  auto composite = dyn_cast<CompositeType>(type);
  if (!elements || !composite || !composite.hasCompileTimeKnownNumElements() ||
      composite.getNumElements() != elements.size())
    return false;
  return llvm::all_of(llvm::seq(elements.size()), [&](size_t index) {
    return isConstantOfType(elements[index], composite.getElementType(index));
  });
}

LogicalResult InstructionOp::verify() {
  const InstructionInfo *info = lookupInstruction(getInstruction());
  if (!info)
    return emitOpError("names the unknown instruction ")
           << getInstructionAttr();
  if (info->hasResult != (getNumResults() == 1))
    return emitOpError(info->hasResult ? "needs a" : "must have no")
           << " result for " << getInstructionAttr();
  size_t required = llvm::count_if(info->operands, [](OperandInfo operand) {
    return operand.quantifier == Quantifier::One;
  });
  if (getNumOperands() + getLiterals().value_or(ArrayRef<int32_t>()).size() <
      required)
    return emitOpError("needs at least ")
           << required << " operands for " << getInstructionAttr();
  return success();
}

LogicalResult TerminatorOp::verify() {
  const InstructionInfo *info = lookupInstruction(getInstruction());
  if (!info || info->hasResult || !info->operands.empty())
    return emitOpError("must name an instruction without operands");
  return success();
}

LogicalResult WordsOp::verify() {
  if (uint16_t opcode = 0; !lookupInstruction(getInstruction()) &&
                           getInstruction().getAsInteger(10, opcode))
    return emitOpError("names the unknown instruction ")
           << getInstructionAttr();
  if (!llvm::all_of(getLayout(),
                    llvm::IsaPred<UnitAttr, IntegerAttr, StringAttr, TypeAttr,
                                  FlatSymbolRefAttr>))
    return emitOpError("has a layout with something that is no operand");
  if (llvm::count_if(getLayout(), llvm::IsaPred<UnitAttr>) !=
      std::ssize(getIds()))
    return emitOpError("needs one id for each 'unit'");
  return success();
}

LogicalResult CompositeConstantOp::verify() {
  if (!isConstantOfType(getValue(), getType()))
    return emitOpError("has a value that does not fit ") << getType();
  return success();
}

LogicalResult StructNamesOp::verify() {
  if (getMembers().size() !=
      cast<spirv::StructType>(getType()).getNumElements())
    return emitOpError("needs one name for each member");
  return success();
}

/// The loop around `op`, unless it lacks some of its four blocks.
static spirv::LoopOp getCompleteLoop(Operation *op) {
  auto loop = op->getParentOfType<spirv::LoopOp>();
  return loop && llvm::hasNItemsOrMore(loop.getBody(), 4) ? loop : nullptr;
}

Block *BreakOp::getTarget() {
  spirv::LoopOp loop = getCompleteLoop(*this);
  return loop ? loop.getMergeBlock() : nullptr;
}

Block *ContinueOp::getTarget() {
  spirv::LoopOp loop = getCompleteLoop(*this);
  return loop ? loop.getContinueBlock() : nullptr;
}

static LogicalResult verifyLoopExit(Operation *op, Block *target) {
  if (!target)
    return op->emitOpError("must be within a 'spirv.mlir.loop'");
  if (op->getOperandTypes() != target->getArgumentTypes())
    return op->emitOpError("has operands that do not match its target block");
  return success();
}

LogicalResult BreakOp::verify() { return verifyLoopExit(*this, getTarget()); }

LogicalResult ContinueOp::verify() {
  return verifyLoopExit(*this, getTarget());
}
