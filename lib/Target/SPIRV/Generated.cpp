// Includes upstream's generated serialization of the ops that are one
// instruction each, and defines the members that it calls.

#include "Serializer.h"

#include "ShaderDialect/Dialect/SPIRVExtras/Grammar.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace shader;

/// For the ops that have no generated code, and that `addOp` does not handle.
template <typename Op>
LogicalResult Serializer::processOp(Op op) {
  return op.emitOpError("cannot be serialized");
}

namespace shader {
#define GET_SERIALIZATION_FNS
#include "mlir/Dialect/SPIRV/IR/SPIRVSerialization.inc"
} // namespace shader

LogicalResult Serializer::processOpWithoutGrammarAttr(Operation *op,
                                                      StringRef set,
                                                      uint32_t opcode) {
  Words operands;
  appendIDs(operands, op->getOperands());
  return addPlain(op, set, opcode, operands);
}

LogicalResult Serializer::encodeExtensionInstruction(Operation *op,
                                                     StringRef set, uint32_t,
                                                     ArrayRef<uint32_t>) {
  return op->emitOpError("belongs to ") << set << ", which Vulkan lacks";
}

LogicalResult Serializer::processType(Location, Type type, uint32_t &id) {
  id = binary.getType(type);
  return success();
}

uint32_t Serializer::prepareConstantInt(Location, IntegerAttr value) {
  return binary.getConstant(value.getType(), value);
}

/// An attribute is the decoration that it names in snake case.
LogicalResult Serializer::processDecoration(Location loc, uint32_t id,
                                            NamedAttribute attribute) {
  std::optional<spirv::Decoration> decoration =
      spirv::symbolizeDecoration(llvm::convertToCamelFromSnakeCase(
          attribute.getName(), /*capitalizeFirst=*/true));
  Attribute value = attribute.getValue();
  Words operands;
  if (auto integer = dyn_cast<IntegerAttr>(value))
    operands.push_back(integer.getValue().getLimitedValue());
  if (auto name = dyn_cast<StringAttr>(value))
    if (const auto *builtin = spirv::extras::lookupEnumerant("BuiltIn", name))
      operands.push_back(builtin->code);
  if (!decoration || (operands.empty() && !isa<UnitAttr>(value)))
    return emitError(loc, "the attribute ")
           << attribute.getName() << " is no SPIR-V decoration";
  binary.decorate(id, *decoration, operands);
  return success();
}

void Serializer::emitDebugLine(Words &words, Location loc) {
  if (!debugInfo)
    return;
  auto line = loc->findInstanceOf<FileLineColLoc>();
  if (!line || (currentLine && currentLine.getLine() == line.getLine() &&
                currentLine.getFilename() == line.getFilename()))
    return;
  currentLine = line;
  binary.add(
      words, spirv::Opcode::OpLine,
      {binary.getString(line.getFilename()), line.getLine(), line.getColumn()});
}

uint32_t Serializer::getValueID(Value value) {
  uint32_t id = valueIDMap.lookup(value);
  if (!id)
    binary.reject("a block must come after the blocks that dominate it");
  return id;
}
