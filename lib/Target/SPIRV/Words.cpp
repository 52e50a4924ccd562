// Serializes `spirv.slang.words`, each in the section where it belongs.

#include "Serializer.h"

#include "ShaderDialect/Dialect/SPIRVExtras/Grammar.h"
#include "ShaderDialect/Dialect/SPIRVExtras/Ops.h"

using namespace mlir;
using namespace shader;
using spirv::extras::InstructionRole;

Words Serializer::encodeLayout(spirv::extras::WordsOp op) {
  Words words;
  auto nextID = op.getIds().begin();
  for (Attribute operand : op.getLayout()) {
    if (auto type = dyn_cast<TypeAttr>(operand))
      words.push_back(binary.getType(type.getValue()));
    else if (auto text = dyn_cast<StringAttr>(operand))
      binary.appendString(words, text);
    else if (auto symbol = dyn_cast<FlatSymbolRefAttr>(operand))
      words.push_back(getSymbolID(symbol.getAttr()));
    else if (auto number = dyn_cast<IntegerAttr>(operand))
      words.push_back(number.getType().isSignlessInteger()
                          ? number.getValue().getLimitedValue()
                          : binary.getConstant(number.getType(), number));
    else
      words.push_back(getValueID(*nextID++));
  }
  return words;
}

/// Declares a type, a constant, a string or a set of instructions. Its id may
/// then be that of an equal one.
LogicalResult
Serializer::addDeclaredWords(spirv::extras::WordsOp op,
                             const spirv::extras::InstructionInfo &info,
                             ArrayRef<uint32_t> words) {
  size_t position = info.hasResultType ? 1 : 0;
  ArrayRef<Attribute> layout = op.getLayout().getValue();
  auto text = layout.empty() ? nullptr : dyn_cast<StringAttr>(layout.back());
  if (position >= layout.size() || !isa<UnitAttr>(layout[position]) ||
      (info.role == InstructionRole::Header && !text))
    return op.emitOpError("lacks an operand of its instruction");
  Value id = op.getIds()[position != 0 && isa<UnitAttr>(layout[0])];
  // Any other type must be declared only once.
  bool mayRepeat = info.role == InstructionRole::Constant ||
                   info.name.ends_with("Array") || info.name == "TypeStruct";
  if (info.role == InstructionRole::Header)
    valueIDMap[id] = info.name == "String" ? binary.getString(text)
                                           : binary.getInstructionSet(text);
  else if (info.name == "SpecConstant" || info.name == "SpecConstantTrue" ||
           info.name == "SpecConstantFalse" || (op.getDistinct() && mayRepeat))
    binary.add(Section::Globals, asOpcode(info.code), words);
  else
    valueIDMap[id] = binary.intern(asOpcode(info.code), words, position);
  return success();
}

static std::optional<Section>
getOuterSection(const spirv::extras::InstructionInfo &info) {
  switch (info.role) {
  case InstructionRole::Decoration:
    return Section::Decorations;
  case InstructionRole::Name:
    return Section::Names;
  case InstructionRole::Mode:
    return Section::ExecutionModes;
  case InstructionRole::Header:
    return info.name == "Capability" ? Section::Capabilities
                                     : Section::Extensions;
  default:
    return std::nullopt;
  }
}

LogicalResult Serializer::addWords(spirv::extras::WordsOp op) {
  Words words = encodeLayout(op);
  const auto *info = spirv::extras::lookupInstruction(op.getInstruction());
  uint32_t opcode = info ? info->code : 0;
  if (!info)
    op.getInstruction().getAsInteger(10, opcode);
  else if (info->hasResult && info->role > InstructionRole::Terminator)
    return addDeclaredWords(op, *info, words);
  if (auto section = info ? getOuterSection(*info) : std::nullopt) {
    binary.addOnce(*section, asOpcode(opcode), words);
    return success();
  }

  if (asOpcode(opcode) == spirv::Opcode::OpLabel && !words.empty()) {
    currentLabel = words.front();
    currentLine = {};
  }
  bool isVariable = asOpcode(opcode) == spirv::Opcode::OpVariable;
  binary.add(isVariable ? variables : functionBody, asOpcode(opcode), words);
  return success();
}
