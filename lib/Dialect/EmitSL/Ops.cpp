// The emitsl dialect and its verifiers.

#include "ShaderDialect/Dialect/EmitSL/Ops.h"

#include "ShaderDialect/Dialect/Format.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::emitsl;

#include "ShaderDialect/Dialect/EmitSL/Dialect.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "ShaderDialect/Dialect/EmitSL/Attributes.cpp.inc"

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/EmitSL/Ops.cpp.inc"

void EmitSLDialect::initialize() {
  addAttributes<DeclaratorAttr>();
  addInterfaces<slangir::FormatVersionInterface>();
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/EmitSL/Ops.cpp.inc"
      >();
}

void emitsl::registerDialects(DialectRegistry &registry) {
  registry.insert<emitc::EmitCDialect, EmitSLDialect>();
}

StringRef emitsl::getSpelling(Type type) {
  if (auto place = dyn_cast<emitc::LValueType>(type))
    type = place.getValueType();
  else if (auto pointer = dyn_cast<emitc::PointerType>(type))
    type = pointer.getPointee();
  if (auto opaque = dyn_cast<emitc::OpaqueType>(type))
    return opaque.getValue();
  return type.isInteger(1) ? "bool" : "";
}

LogicalResult DeclareOp::readProperties(DialectBytecodeReader &reader,
                                        OperationState &state) {
  return slangir::readNamedProperties(reader, state);
}

void DeclareOp::writeProperties(DialectBytecodeWriter &writer) {
  slangir::writeNamedProperties(writer, *this);
}

LogicalResult DeclareOp::verify() {
  if (getInitializer() &&
      getInitializer().getType() != getType().getValueType())
    return emitOpError("has an initializer of another type");
  return success();
}

SmallVector<FormatOp::Piece> FormatOp::split(StringRef text) {
  SmallVector<Piece> pieces;
  size_t at = 0;
  while ((at = text.find('$', at)) != StringRef::npos) {
    StringRef rest = text.drop_front(at + 1);
    unsigned input = 0;
    if (rest.consumeInteger(10, input)) {
      ++at;
      continue;
    }
    pieces.push_back({text.take_front(at), input});
    text = rest;
    at = 0;
  }
  pieces.push_back({text, std::nullopt});
  return pieces;
}

LogicalResult FormatOp::verify() {
  for (Piece piece : split(getText()))
    if (piece.input >= getInputs().size())
      return emitOpError("has no operand for $") << *piece.input;
  return success();
}

static size_t countStatements(Region &region) {
  return llvm::count_if(llvm::make_pointer_range(region.getOps()), isStatement);
}

LogicalResult LoopOp::verify() {
  size_t conditions = countStatements(getCondition());
  if (conditions > 1 ||
      (conditions == 1 && !isa<ConditionOp>(getCondition().front().back())))
    return emitOpError("needs a condition that is one expression");
  if (countStatements(getStep()) > 1)
    return emitOpError("needs a step that is one statement");
  if (getCounter() &&
      getCounter().getDefiningOp<DeclareOp>() != getOperation()->getPrevNode())
    return emitOpError("needs its counter declared just before it");
  return success();
}

LogicalResult SwitchOp::verify() {
  if (getLabels().size() != getCases().size())
    return emitOpError("needs an array of labels for each region");
  return success();
}

LogicalResult JumpOp::verify() {
  if (getKeyword() != "return" &&
      (getValue() ||
       !llvm::is_contained({"break", "continue", "discard"}, getKeyword())))
    return emitOpError("is no jump of a shading language");
  return success();
}
