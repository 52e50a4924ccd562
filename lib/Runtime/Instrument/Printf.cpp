// Rewrites calls of `printf`. The new code has no branch, which would change
// the blocks that phis name.

#include "Printf.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace shader::runtime;
using spv::Op;

namespace {

class PrintfLowering {
public:
  PrintfLowering(Editor &editor, LogVariable &log,
                 std::vector<PrintFormat> &formats);

  bool replace(const Instruction &instruction);
  Error takeError() { return std::move(errors); }

private:
  Error addValue(uint32_t value, PrintFormat::Argument &argument);
  void addScalar(uint32_t value, ScalarType type,
                 PrintFormat::Argument &argument);
  Error lower(ArrayRef<uint32_t> operands);
  void emitRecord();

  Editor &editor;
  LogVariable &log;
  std::vector<PrintFormat> &formats;
  uint32_t instructionSet;
  uint32_t wordType;
  spv::Scope scope = spv::Scope::Device;
  DenseMap<uint32_t, std::string> strings;
  /// The values that the current call logs.
  SmallVector<uint32_t> words;
  Error errors = Error::success();
};

} // namespace

PrintfLowering::PrintfLowering(Editor &editor, LogVariable &log,
                               std::vector<PrintFormat> &formats)
    : editor(editor), log(log), formats(formats),
      instructionSet(editor.findImport("NonSemantic.DebugPrintf")),
      wordType(editor.getWordType()) {
  for (const auto &[opcode, operands] : editor.preamble) {
    if (opcode == Op::OpString)
      strings[operands[0]] = readString(ArrayRef(operands).drop_front());
    // That model needs a capability for the device's scope.
    if (opcode == Op::OpMemoryModel &&
        operands[1] == to_underlying(spv::MemoryModel::Vulkan))
      scope = spv::Scope::QueueFamily;
  }
}

/// Logs a number as one or two words.
void PrintfLowering::addScalar(uint32_t value, ScalarType type,
                               PrintFormat::Argument &argument) {
  if (type.bytes < 4) {
    uint32_t wide =
        type.isInteger() ? wordType : editor.getType(Op::OpTypeFloat, 32);
    value = editor.emitValue(type.isInteger() ? Op::OpUConvert : Op::OpFConvert,
                             wide, value);
    if (!type.isInteger())
      type.bytes = 4;
  }
  argument.scalars.push_back(type);
  if (type.bytes == 8) {
    uint32_t pair = editor.emitValue(
        Op::OpBitcast, editor.getType(Op::OpTypeVector, {wordType, 2}), value);
    for (uint32_t half : {0, 1})
      words.push_back(
          editor.emitValue(Op::OpCompositeExtract, wordType, {pair, half}));
    return;
  }
  words.push_back(editor.getTypeOf(value) == wordType
                      ? value
                      : editor.emitValue(Op::OpBitcast, wordType, value));
}

Error PrintfLowering::addValue(uint32_t value,
                               PrintFormat::Argument &argument) {
  const auto &[opcode, type] = editor.getDeclaration(editor.getTypeOf(value));
  switch (opcode) {
  case Op::OpTypeBool:
    addScalar(editor.emitValue(Op::OpSelect, wordType,
                               {value, editor.getWord(1), editor.getWord(0)}),
              {ScalarType::Unsigned, 4}, argument);
    return Error::success();
  case Op::OpTypeInt:
    addScalar(
        value,
        {type[2] ? ScalarType::Signed : ScalarType::Unsigned, type[1] / 8},
        argument);
    return Error::success();
  case Op::OpTypeFloat:
    addScalar(value, {ScalarType::Float, type[1] / 8}, argument);
    return Error::success();
  case Op::OpTypeVector:
  case Op::OpTypeMatrix:
    for (uint32_t index = 0; index < type[2]; ++index)
      if (Error error = addValue(
              editor.emitValue(Op::OpCompositeExtract, type[1], {value, index}),
              argument))
        return error;
    return Error::success();
  default:
    return createStringError("only numbers, vectors and matrices are printed");
  }
}

void PrintfLowering::emitRecord() {
  auto emitAtomic = [&](Op opcode, LogWord word, uint32_t value) {
    return editor.emitValue(opcode, wordType,
                            {log.emitPointer(word),
                             editor.getWord(to_underlying(scope)),
                             editor.getWord(0), value});
  };
  uint32_t count = words.size();
  uint32_t start =
      emitAtomic(Op::OpAtomicIAdd, LogNumPrinted, editor.getWord(count));
  uint32_t fits = editor.emitValue(
      Op::OpULessThanEqual, editor.getBoolType(),
      {start, editor.getWord(logSize - LogHeaderSize - count)});
  auto emitChoice = [&](uint32_t ifFits, uint32_t otherwise) {
    return editor.emitValue(Op::OpSelect, wordType, {fits, ifFits, otherwise});
  };
  emitAtomic(Op::OpAtomicOr, LogOverflowed,
             emitChoice(editor.getWord(0), editor.getWord(1)));
  for (auto [index, word] : enumerate(words)) {
    uint32_t place = editor.emitValue(
        Op::OpIAdd, wordType, {start, editor.getWord(LogHeaderSize + index)});
    editor.emit(
        Op::OpStore,
        {log.emitPointer(emitChoice(place, editor.getWord(LogWaste))), word});
  }
}

/// `operands` are the format and the arguments.
Error PrintfLowering::lower(ArrayRef<uint32_t> operands) {
  words = {editor.getWord(formats.size())};
  std::vector<PrintFormat::Argument> arguments(operands.size() - 1);
  for (auto [value, argument] : zip_equal(operands.drop_front(), arguments)) {
    if (strings.contains(value))
      argument.text = strings[value];
    else if (Error error = addValue(value, argument))
      return error;
  }
  emitRecord();
  return PrintFormat::parse(strings[operands[0]], std::move(arguments))
      .moveInto(formats.emplace_back());
}

bool PrintfLowering::replace(const Instruction &instruction) {
  ArrayRef<uint32_t> operands = instruction.operands;
  if (instruction.opcode != Op::OpExtInst || operands[2] != instructionSet ||
      operands.size() < 5)
    return false;
  if (errors)
    return true;
  if (Error error = lower(operands.drop_front(4)))
    errors = createStringError("cannot print \"" +
                               StringRef(strings[operands[4]]).rtrim() +
                               "\": " + toString(std::move(error)));
  return true;
}

Error shader::runtime::lowerPrintf(Editor &editor, LogVariable &log,
                                   std::vector<PrintFormat> &formats) {
  PrintfLowering lowering(editor, log, formats);
  editor.rewrite([&](const Instruction &instruction) {
    return lowering.replace(instruction);
  });
  return lowering.takeError();
}
