// Code that depends on the target or on the stage.

#include "ShaderDialect/Dialect/TargetOps.h"

#include "ShaderDialect/Dialect/SPIRVExtras/Grammar.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::slangir;
using shader::AssemblyOperandKind;

LogicalResult TargetSwitchOp::verify() {
  if (getTargets().size() != getCases().size())
    return emitOpError("needs one target for each region");
  return success();
}

void TargetCodeOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  if (getPure())
    return;
  effects.emplace_back(MemoryEffects::Read::get());
  effects.emplace_back(MemoryEffects::Write::get());
}

static constexpr StringRef operandKeywords[] = {
#define OPERAND(enumerator, keyword) keyword,
#include "ShaderDialect/Support/AssemblyOperands.def"
};

Attribute AssemblyOperandAttr::parse(AsmParser &parser, Type) {
  StringRef keyword;
  if (parser.parseLess())
    return {};
  if (parser.parseOptionalKeyword(&keyword, operandKeywords)) {
    parser.emitError(parser.getCurrentLocation(), "expected a kind of operand");
    return {};
  }
  int64_t number = 0;
  std::string text;
  OptionalParseResult hasNumber = parser.parseOptionalInteger(number);
  (void)parser.parseOptionalString(&text);
  if ((hasNumber.has_value() && *hasNumber) || parser.parseGreater())
    return {};
  return get(parser.getContext(),
             static_cast<AssemblyOperandKind>(
                 llvm::find(operandKeywords, keyword) - operandKeywords),
             number, text);
}

void AssemblyOperandAttr::print(AsmPrinter &printer) const {
  printer << '<' << operandKeywords[llvm::to_underlying(getKind())];
  if (getNumber() != 0)
    printer << ' ' << getNumber();
  if (!getText().empty()) {
    printer << ' ';
    printer.printString(getText());
  }
  printer << '>';
}

LogicalResult AssemblyOp::verify() {
  bool definesResult = false;
  for (auto instruction :
       getInstructions().getAsRange<AssemblyInstructionAttr>()) {
    StringRef name = instruction.getName();
    if (uint16_t opcode = 0; !spirv::extras::lookupInstruction(name) &&
                             name != shader::truncateInstruction &&
                             !llvm::to_integer(name, opcode, 10))
      return emitOpError("names the unknown instruction '") << name << "'";
    for (AssemblyOperandAttr operand : instruction.getOperands()) {
      if (shader::namesInput(operand.getKind()) &&
          static_cast<uint64_t>(operand.getNumber()) >= getInputs().size())
        return emitOpError("has no input ") << operand.getNumber();
      definesResult |= operand.getKind() == AssemblyOperandKind::Result;
    }
  }
  if (getResult() && !definesResult)
    return emitOpError("needs an instruction that defines its result");
  return success();
}

static bool hasEffects(AssemblyInstructionAttr instruction) {
  using enum spirv::extras::InstructionRole;
  StringRef name = instruction.getName();
  if (name == "ExtInst")
    return llvm::none_of(instruction.getOperands(),
                         [](AssemblyOperandAttr operand) {
                           return operand.getText() == "GLSL.std.450";
                         });
  const auto *info = spirv::extras::lookupInstruction(name);
  return info ? llvm::is_contained({Effect, Terminator, Mode}, info->role)
              : name != shader::truncateInstruction;
}

void AssemblyOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  if (getResult() &&
      llvm::none_of(getInputs().getTypes(), llvm::IsaPred<RefType>) &&
      llvm::none_of(getInstructions().getAsRange<AssemblyInstructionAttr>(),
                    hasEffects))
    return;
  effects.emplace_back(MemoryEffects::Read::get());
  effects.emplace_back(MemoryEffects::Write::get());
}

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/TargetOps.cpp.inc"

void SlangIRDialect::registerTargetOps() {
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/TargetOps.cpp.inc"
      >();
}
