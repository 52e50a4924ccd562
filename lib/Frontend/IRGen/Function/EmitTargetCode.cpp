// Emits what the source says in a target's own terms: `__intrinsic_asm`,
// `__target_intrinsic`, preludes, `spirv_asm` and `vk::spirv_instruction`.

#include "FunctionEmitter.h"

#include "ShaderDialect/Dialect/SPIRVExtras/Grammar.h"
#include "ShaderDialect/Dialect/TargetOps.h"
#include "ShaderDialect/Frontend/AST/Assembly.h"
#include "ShaderDialect/Frontend/Diagnostics/Assembly.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace shader;
using namespace shader::frontend;

/// Returns what `text`, in the target's language, makes of the parameters.
void FunctionEmitter::emitTargetCode(StringRef text) {
  bool isPure =
      function->findAttribute("__readNone") &&
      llvm::none_of(op.getArgumentTypes(), llvm::IsaPred<ir::RefType>);
  auto code = create<ir::TargetCodeOp>(op.getResultTypes(), text,
                                       op.getArguments(), isPure);
  create<ir::ReturnOp>(code.getResults());
}

void FunctionEmitter::emitTargetChoice(
    ArrayRef<StringRef> targets, llvm::function_ref<void(size_t)> emitCase) {
  auto choice = create<ir::TargetSwitchOp>(builder.getStrArrayAttr(targets),
                                           targets.size());
  for (auto [index, region] : llvm::enumerate(choice.getCases()))
    emitInto(&region.emplaceBlock(), [&] { emitCase(index); });
}

/// Only GLSL has extensions by name.
void FunctionEmitter::emitExtension(StringRef name) {
  emitTargetChoice({"glsl", "default"}, [&](size_t index) {
    if (index == 0)
      create<ir::PreludeOp>(name, mlir::ValueRange(), /*extension=*/true);
  });
}

mlir::Value FunctionEmitter::emitAssemblyInput(const AssemblyOperand &operand,
                                               Writebacks &writebacks) {
  if (usesOnlyType(operand.kind))
    return createZero(lowerType(cast<TypeExpr>(operand.expr)->value));
  if (operand.isAddress)
    return emitArgument(operand.expr, Direction::InOut, writebacks);
  Value value = emitValue(operand.expr);
  // Like `&place`, a pointer is a place, in whichever memory that turns out to
  // be.
  auto *pointer = dyn_cast<PointerType>(operand.expr->type);
  if (!pointer || operand.kind != AssemblyOperandKind::Input)
    return value;
  return create<ir::DerefOp>(ir::RefType::get(lowerType(pointer->operands[0])),
                             value, Value());
}

mlir::Value FunctionEmitter::emitAssembly(AssemblyExpr *block) {
  Values inputs;
  Writebacks writebacks;
  SmallVector<mlir::Attribute> instructions;
  for (const AssemblyInstruction &instruction : block->instructions) {
    SmallVector<ir::AssemblyOperandAttr> operands;
    for (const AssemblyOperand &operand : instruction.operands) {
      int64_t number = operand.number;
      if (namesInput(operand.kind)) {
        number = std::ssize(inputs);
        inputs.push_back(emitAssemblyInput(operand, writebacks));
      }
      operands.push_back(builder.getAttr<ir::AssemblyOperandAttr>(
          operand.kind, number, operand.text));
    }
    instructions.push_back(builder.getAttr<ir::AssemblyInstructionAttr>(
        instruction.name, operands));
  }
  Value result =
      create<ir::AssemblyOp>(isVoid(block->type) ? mlir::Type()
                                                 : lowerType(block->type),
                             builder.getArrayAttr(instructions), inputs)
          .getResult();
  writeBack(writebacks);
  return result;
}

/// Returns what an instruction, of `set` unless that is empty, makes of the
/// parameters.
void FunctionEmitter::emitInstruction(uint32_t opcode, StringRef set) {
  using enum AssemblyOperandKind;
  using mlir::spirv::extras::InstructionRole;
  Values inputs(op.getArguments());
  SmallVector<ir::AssemblyOperandAttr> operands;
  auto add = [&](AssemblyOperandKind kind, int64_t number,
                 StringRef text = "") {
    operands.push_back(
        builder.getAttr<ir::AssemblyOperandAttr>(kind, number, text));
  };
  mlir::Type type = op.getNumResults() ? op.getResultTypes()[0] : mlir::Type();
  if (type || !set.empty()) {
    add(type ? Type : Void, type ? std::ssize(inputs) : 0);
    add(Result, 0);
  }
  if (!set.empty()) {
    add(InstructionSet, 0, set);
    add(Literal, opcode);
  }
  for (int64_t index : llvm::seq(std::ssize(inputs)))
    add(Input, index);

  const auto *info = set.empty()
                         ? mlir::spirv::extras::lookupInstruction(opcode)
                         : mlir::spirv::extras::lookupInstruction("ExtInst");
  std::string name = info ? info->name.str() : llvm::utostr(opcode);
  if (set.empty() && (info ? info->hasResultType != bool(type) ||
                                 info->role > InstructionRole::Terminator ||
                                 !info->takesIds(inputs.size())
                           : !llvm::isUInt<16>(opcode)))
    module.diags.report(function->loc, diag::intrinsicMismatch, "Op" + name);
  if (type)
    inputs.push_back(createZero(type));
  mlir::Attribute instruction =
      builder.getAttr<ir::AssemblyInstructionAttr>(name, operands);
  create<ir::ReturnOp>(
      create<ir::AssemblyOp>(type, builder.getArrayAttr(instruction), inputs)
          ->getResults());
}

/// The same in GLSL, which can declare a function for an instruction.
void FunctionEmitter::emitDeclaredInstruction(uint32_t opcode, StringRef set) {
  Values examples;
  auto spell = [&](mlir::Type type) {
    auto place = dyn_cast<ir::RefType>(type);
    examples.push_back(createZero(place ? place.getValueType() : type));
    return (place ? "spirv_by_reference $T" : "$T") +
           llvm::utostr(examples.size() - 1);
  };
  auto parameters = llvm::map_to_vector(op.getArgumentTypes(), spell);
  std::string result =
      op.getNumResults() ? spell(op.getResultTypes()[0]) : "void";
  std::string name = llvm::formatv("{0}_op{1}", function->name, opcode);
  create<ir::PreludeOp>("GL_EXT_spirv_intrinsics", mlir::ValueRange(),
                        /*extension=*/true);
  create<ir::PreludeOp>(
      llvm::formatv("spirv_instruction({0}id = {1}) {2} {3}({4});",
                    set.empty() ? "" : ("set = \"" + set + "\", ").str(),
                    opcode, result, name, llvm::join(parameters, ", "))
          .str(),
      examples);
  emitTargetCode(name);
}

/// Chooses among the definitions that attributes give, and the body if there
/// is one.
void FunctionEmitter::emitTargetIntrinsics(FunctionDecl *decl) {
  SmallVector<StringRef> targets;
  SmallVector<Attribute *> sources;
  for (Attribute *attribute : decl->modifiers.attributes) {
    if (attribute->name == "vk::spirv_instruction")
      targets.append({"spirv", "glsl"});
    else if (attribute->name == "__target_intrinsic")
      targets.push_back(attribute->arguments.empty() ? "default"
                                                     : getWord(attribute, 0));
    sources.resize(targets.size(), attribute);
  }
  if (decl->body && !llvm::is_contained(targets, "default"))
    targets.push_back("default");
  emitTargetChoice(targets, [&](size_t index) {
    if (index == sources.size())
      return emitDefaultBody(decl);
    Attribute *source = sources[index];
    if (source->name == "__target_intrinsic")
      return emitTargetCode(source->arguments.size() < 2 ? decl->name
                                                         : getWord(source, 1));
    uint32_t opcode = getConstant(source->values.front()).value_or(0);
    if (targets[index] == "spirv")
      return emitInstruction(opcode, getWord(source, 1));
    emitDeclaredInstruction(opcode, getWord(source, 1));
  });
  create<ir::UnreachableOp>();
}
