// Converts `spirv_asm`. The frontend has checked it against the grammar, so
// what is left is to find each operand's id, and to tell the module what it
// needs.

#include "Converter.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/SPIRVExtras/Grammar.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/bit.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_spirv;
using shader::AssemblyOperandKind;
using spirv::extras::InstructionRole;

class Converter::Assembler {
public:
  Assembler(Converter &converter, AssemblyOp op)
      : converter(converter), b(converter.b), op(op) {}

  Value run();

private:
  using Instruction = AssemblyInstructionAttr;

  bool addRequirement(Instruction instruction);
  void add(Instruction instruction);
  void addMode(Instruction instruction);
  void addTruncation(ArrayRef<Word> words);
  void appendNumber(SmallVectorImpl<Word> &words, AssemblyOperandAttr number);
  SmallVector<Word> getWords(ArrayRef<AssemblyOperandAttr> operands);
  Word getWord(AssemblyOperandAttr operand);
  Type getType(Type source);
  Value getTexel(Value value);
  Value getBuiltIn(StringRef name, Type type);
  Word refuse(const Twine &message) {
    converter.refuse(op, message);
    return b.literal(0);
  }

  Converter &converter;
  Builder &b;
  AssemblyOp op;
  llvm::StringMap<Value> locals;
  llvm::StringSet<> decorated;
  Value result;
};

/// Our pointers are integers, but the instructions expect SPIR-V's.
Type Converter::Assembler::getType(Type source) {
  auto pointer = dyn_cast<PointerType>(source);
  if (!pointer)
    return converter.types.get(source);
  if (isa<VecType>(pointer.getPointee()) ||
      pointer.getPointee().isIntOrFloat()) {
    b.requirements.add(spirv::Capability::PhysicalStorageBufferAddresses);
    return spirv::PointerType::get(converter.types.get(pointer.getPointee()),
                                   spirv::StorageClass::PhysicalStorageBuffer);
  }
  refuse("a pointer in 'spirv_asm' must point to a scalar or a vector");
  return converter.types.get(source);
}

/// Four of the scalars of `type`, of at least 32 bits.
static VectorType getTexelType(Type type) {
  Type scalar = getElementTypeOrSelf(type);
  if (scalar.isF16())
    scalar = Float32Type::get(type.getContext());
  else if (auto integer = dyn_cast<IntegerType>(scalar))
    scalar =
        IntegerType::get(type.getContext(), std::max(integer.getWidth(), 32U),
                         integer.getSignedness());
  return VectorType::get(4, scalar);
}

Value Converter::Assembler::getTexel(Value value) {
  VectorType type = getTexelType(value.getType());
  Type scalar = type.getElementType();
  auto vector = dyn_cast<VectorType>(value.getType());
  SmallVector<Value, 4> parts(4, b.splatConstant(scalar, 0));
  for (int32_t index :
       llvm::seq<int32_t>(vector ? vector.getNumElements() : 1)) {
    Value part = vector ? b.extract(value, index) : value;
    parts[index] = part.getType() == scalar ? part
                   : scalar.isF32() ? b.op("FConvert", scalar, part)
                                    : converter.resizeInteger(part, scalar);
  }
  return b.op("CompositeConstruct", type, parts);
}

/// A semantic may have declared the variable with another signedness.
Value Converter::Assembler::getBuiltIn(StringRef name, Type type) {
  Value variable = converter.getBuiltIn(name, type);
  if (getPointerType(variable).getPointeeType() == type)
    return variable;
  Value copy = b.variable(type);
  b.store(copy, b.instruction("Bitcast", type, b.load(variable)));
  return copy;
}

Word Converter::Assembler::getWord(AssemblyOperandAttr operand) {
  AssemblyOperandKind kind = operand.getKind();
  Value source =
      namesInput(kind) ? op.getInputs()[operand.getNumber()] : Value();
  Value input = converter.get(source);
  if ((kind == AssemblyOperandKind::Texel ||
       kind == AssemblyOperandKind::SampledType) &&
      !getElementTypeOrSelf(input).isIntOrFloat())
    return refuse("a texel must be a scalar or a vector");

  switch (kind) {
  case AssemblyOperandKind::Literal:
    return b.literal(operand.getNumber());
  case AssemblyOperandKind::Real:
    return b.literal(llvm::bit_cast<uint32_t>(
        static_cast<float>(llvm::bit_cast<double>(operand.getNumber()))));
  case AssemblyOperandKind::String:
    return b.getStringAttr(operand.getText());
  case AssemblyOperandKind::Constant:
    return b.constantID(operand.getNumber());
  case AssemblyOperandKind::Local: {
    Value &id = locals[operand.getText()];
    return id ? id : id = b.id();
  }
  case AssemblyOperandKind::Result:
    return result ? result : result = b.id();
  case AssemblyOperandKind::Void:
    return Type(b.getNoneType());
  case AssemblyOperandKind::InstructionSet:
    return b.importInstructions(operand.getText());
  case AssemblyOperandKind::EntryPoint:
    return refuse("only an execution mode can name '__entryPoint'");
  case AssemblyOperandKind::Input:
    return input;
  case AssemblyOperandKind::Immediate:
    if (std::optional<int64_t> known = getConstantInteger(source))
      return b.literal(*known);
    return refuse(
        "what follows a '!' in 'spirv_asm' must be a constant integer");
  case AssemblyOperandKind::Texel:
    return getTexel(input);
  case AssemblyOperandKind::ImageType:
  case AssemblyOperandKind::SampledImageType: {
    if (!isa<TextureType>(source.getType()))
      return refuse("only a texture has an image type");
    Type image = input.getType();
    if (auto combined = dyn_cast<spirv::SampledImageType>(image))
      image = combined.getImageType();
    return kind == AssemblyOperandKind::ImageType
               ? image
               : spirv::SampledImageType::get(image);
  }
  case AssemblyOperandKind::Type:
    return getType(source.getType());
  case AssemblyOperandKind::SampledType:
    return Type(getTexelType(input.getType()));
  case AssemblyOperandKind::BuiltIn:
    return getBuiltIn(operand.getText(), input.getType());
  }
  llvm_unreachable("unknown kind of operand");
}

SmallVector<Word>
Converter::Assembler::getWords(ArrayRef<AssemblyOperandAttr> operands) {
  return llvm::map_to_vector(
      operands, [&](AssemblyOperandAttr operand) { return getWord(operand); });
}

/// The value of an `OpConstant` has the width of its type, which is `words[0]`.
void Converter::Assembler::appendNumber(SmallVectorImpl<Word> &words,
                                        AssemblyOperandAttr number) {
  Type type = words[0].getType();
  uint64_t bits = number.getNumber();
  auto real = dyn_cast_if_present<FloatType>(type);
  if (real && number.getKind() == AssemblyOperandKind::Real)
    bits = b.getFloatAttr(real, llvm::bit_cast<double>(bits))
               .getValue()
               .bitcastToAPInt()
               .getZExtValue();
  else if (number.getKind() != AssemblyOperandKind::Literal)
    return words.push_back(getWord(number));
  words.push_back(b.literal(llvm::Lo_32(bits)));
  if (type && (type.isF64() || type.isInteger(64)))
    words.push_back(b.literal(llvm::Hi_32(bits)));
}

void Converter::Assembler::addTruncation(ArrayRef<Word> words) {
  auto count = [](Type type) {
    auto vector = dyn_cast<VectorType>(type);
    return vector ? vector.getNumElements() : 1;
  };
  Type to = words.size() == 4 ? words[0].getType() : Type();
  Type from = to ? words[2].getType() : Type();
  if (!from || getElementTypeOrSelf(to) != getElementTypeOrSelf(from) ||
      count(to) > count(from)) {
    refuse("'__truncate' needs a vector, and a type with no more of its "
           "components");
    return;
  }
  SmallVector<Word> operands{words[0], words[1], words[3]};
  if (to == from)
    return b.words("CopyObject", operands);
  if (count(to) > 1)
    operands.push_back(words[3]);
  for (int64_t index : llvm::seq(count(to)))
    operands.push_back(b.literal(index));
  b.words(count(to) > 1 ? "VectorShuffle" : "CompositeExtract", operands);
}

/// The mode is that of every entry point that reaches this function.
void Converter::Assembler::addMode(Instruction instruction) {
  SmallVector<Attribute> words{b.getStringAttr(instruction.getName())};
  for (AssemblyOperandAttr operand : instruction.getOperands()) {
    if (operand.getKind() == AssemblyOperandKind::EntryPoint)
      continue;
    std::optional<int64_t> known =
        operand.getKind() == AssemblyOperandKind::Input
            ? getConstantInteger(op.getInputs()[operand.getNumber()])
            : std::nullopt;
    words.push_back(known ? b.constantID(*known) : getWord(operand).attribute);
  }
  if (words.size() != instruction.getOperands().size() ||
      llvm::is_contained(words, nullptr))
    refuse("an execution mode takes '__entryPoint', and then only constants");
  else
    converter.function->modes.insert(b.getArrayAttr(words));
}

void Converter::Assembler::add(Instruction instruction) {
  StringRef name = instruction.getName();
  ArrayRef<AssemblyOperandAttr> operands = instruction.getOperands();
  if (name.starts_with("ExecutionMode"))
    return addMode(instruction);
  if (name == shader::truncateInstruction)
    return addTruncation(getWords(operands));
  if (name == "Variable" && operands.size() > 2 &&
      operands[2].getNumber() !=
          llvm::to_underlying(spirv::StorageClass::Function))
    refuse("'spirv_asm' can only declare local variables; use 'builtin(...)', "
           "or '&' on a global");
  bool isNumber =
      (name == "Constant" || name == "SpecConstant") && operands.size() == 3;
  SmallVector<Word> words = getWords(operands.drop_back(isNumber));
  if (isNumber)
    appendNumber(words, operands.back());
  bool isDecorated = llvm::any_of(operands.take_front(2), [&](auto operand) {
    return operand.getKind() == AssemblyOperandKind::Local &&
           decorated.contains(operand.getText());
  });
  b.words(name, words, /*distinct=*/isDecorated);
}

/// False unless `instruction` names an extension or a capability.
bool Converter::Assembler::addRequirement(Instruction instruction) {
  ArrayRef<AssemblyOperandAttr> operands = instruction.getOperands();
  if (operands.size() != 1)
    return false;
  if (instruction.getName() == "Extension") {
    b.requirements.addExtension(operands[0].getText());
    return true;
  }
  if (instruction.getName() != "Capability" ||
      operands[0].getKind() != AssemblyOperandKind::Literal)
    return false;
  b.requirements.add(static_cast<spirv::Capability>(operands[0].getNumber()));
  return true;
}

static InstructionRole getRole(AssemblyInstructionAttr instruction) {
  const auto *info = spirv::extras::lookupInstruction(instruction.getName());
  return info ? info->role : InstructionRole::Effect;
}

Value Converter::Assembler::run() {
  // What the block declares takes the place of what an instruction would pick.
  // A name or a decoration may precede its id, which is only known once
  // defined.
  auto getTurn = [](Instruction instruction) {
    if (getRole(instruction) == InstructionRole::Header)
      return instruction.getName() == "Extension" ? 0 : 1;
    return llvm::is_contained(
               {InstructionRole::Decoration, InstructionRole::Name},
               getRole(instruction))
               ? 3
               : 2;
  };
  SmallVector<Instruction> turns[4];
  for (auto instruction : op.getInstructions().getAsRange<Instruction>())
    turns[getTurn(instruction)].push_back(instruction);
  auto instructions =
      llvm::concat<Instruction>(turns[0], turns[1], turns[2], turns[3]);
  bool endsBlock = false;
  for (Instruction instruction : instructions) {
    InstructionRole role = getRole(instruction);
    if (role == InstructionRole::Decoration &&
        !instruction.getOperands().empty())
      decorated.insert(instruction.getOperands().front().getText());
    if (role <= InstructionRole::Terminator)
      endsBlock = role == InstructionRole::Terminator;
  }

  if (op.getResult())
    result = b.id(getType(op.getResult().getType()));
  for (Instruction instruction : instructions)
    if (!addRequirement(instruction))
      add(instruction);
  if (endsBlock)
    b.ended();
  if (!op.getResult() || endsBlock)
    return {};
  return isa<spirv::PointerType>(result.getType())
             ? b.instruction("ConvertPtrToU", converter.getType(op.getResult()),
                             result)
             : result;
}

Value Converter::convert(AssemblyOp op) { return Assembler(*this, op).run(); }
