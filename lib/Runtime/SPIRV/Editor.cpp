// Keeps a module as three lists of instructions, so that each can grow.

#include "Editor.h"

#include "llvm/ADT/STLExtras.h"

#include <cstring>

using namespace llvm;
using namespace shader::runtime;
using spv::Op;

static bool declaresType(Op opcode) {
  return opcode >= Op::OpTypeVoid && opcode <= Op::OpTypeFunction;
}

Editor::Editor(ArrayRef<uint32_t> words)
    : header(words.take_front(numHeaderWords)) {
  forEachInstruction(words, [&](Op opcode, ArrayRef<uint32_t> operands) {
    Instruction instruction = {opcode, to_vector<6>(operands)};
    if (isTyped(opcode))
      valueTypes[operands[1]] = operands[0];
    if (!code.empty() || opcode == Op::OpFunction)
      code.push_back(std::move(instruction));
    else if (!globals.empty() || declaresType(opcode) || opcode == Op::OpLine ||
             opcode == Op::OpTypeForwardPointer)
      globals.push_back(std::move(instruction));
    else
      preamble.push_back(std::move(instruction));
    if (declaresType(opcode))
      types[operands[0]] = &globals.back();
  });
}

std::vector<uint32_t> Editor::getWords() const {
  std::vector<uint32_t> words(header.begin(), header.end());
  for (const auto &[opcode, operands] :
       concat<const Instruction>(preamble, globals, code)) {
    words.push_back((operands.size() + 1) << spv::WordCountShift |
                    to_underlying(opcode));
    append_range(words, operands);
  }
  return words;
}

const Instruction &Editor::getDeclaration(uint32_t type) const {
  static const Instruction unknown = {Op::OpNop, {0}};
  return *types.lookup_or(type, &unknown);
}

uint32_t Editor::findImport(StringRef name) const {
  for (const auto &[opcode, operands] : preamble)
    if (opcode == Op::OpExtInstImport &&
        readString(ArrayRef(operands).drop_front()) == name)
      return operands[0];
  return 0;
}

/// Appends `name` to the operands. Extensions go before imports.
void Editor::addAfterCapabilities(Instruction instruction, StringRef name) {
  size_t start = instruction.operands.size();
  instruction.operands.resize(start + name.size() / 4 + 1);
  std::memcpy(&instruction.operands[start], name.data(), name.size());
  auto place = find_if(preamble, [](const Instruction &each) {
    return each.opcode != Op::OpCapability && each.opcode != Op::OpExtension;
  });
  preamble.insert(place, std::move(instruction));
}

uint32_t Editor::getImport(StringRef name) {
  if (!findImport(name))
    addAfterCapabilities({Op::OpExtInstImport, {makeId()}}, name);
  return findImport(name);
}

void Editor::addExtension(StringRef name) {
  addAfterCapabilities({Op::OpExtension, {}}, name);
}

uint32_t Editor::getType(Op opcode, ArrayRef<uint32_t> operands) {
  for (const Instruction &each : globals)
    if (each.opcode == opcode &&
        ArrayRef(each.operands).drop_front() == operands)
      return each.operands[0];
  return addType(opcode, operands);
}

uint32_t Editor::addType(Op opcode, ArrayRef<uint32_t> operands) {
  uint32_t id = makeId();
  globals.push_back({opcode, {id}});
  append_range(globals.back().operands, operands);
  types[id] = &globals.back();
  return id;
}

uint32_t Editor::addGlobal(Op opcode, uint32_t type,
                           ArrayRef<uint32_t> operands) {
  uint32_t id = makeId();
  globals.push_back({opcode, {type, id}});
  append_range(globals.back().operands, operands);
  valueTypes[id] = type;
  return id;
}

uint32_t Editor::getWord(uint32_t value) {
  uint32_t &id = wordConstants[value];
  if (id == 0)
    id = addGlobal(Op::OpConstant, getWordType(), value);
  return id;
}

void Editor::rewrite(function_ref<bool(const Instruction &)> replace) {
  for (Instruction &instruction : std::exchange(code, {}))
    if (!replace(instruction))
      code.push_back(std::move(instruction));
}

uint32_t Editor::emitValue(Op opcode, uint32_t type,
                           ArrayRef<uint32_t> operands, uint32_t result) {
  if (result == 0)
    result = makeId();
  emit(opcode, {type, result});
  append_range(code.back().operands, operands);
  valueTypes[result] = type;
  return result;
}

void Editor::emit(Op opcode, ArrayRef<uint32_t> operands) {
  code.push_back({opcode, to_vector<6>(operands)});
}
