// Adds to a SPIR-V module, and rewrites the instructions of its functions.

#ifndef SHADERDIALECT_LIB_RUNTIME_SPIRV_EDITOR_H
#define SHADERDIALECT_LIB_RUNTIME_SPIRV_EDITOR_H

#include "Words.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLForwardCompat.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <deque>
#include <vector>

namespace shader::runtime {

struct Instruction {
  spv::Op opcode;
  /// Every word after the first.
  llvm::SmallVector<uint32_t, 6> operands;
};

class Editor {
public:
  explicit Editor(llvm::ArrayRef<uint32_t> words);
  std::vector<uint32_t> getWords() const;

  uint32_t getVersion() const { return header[1]; }
  uint32_t makeId() { return header[3]++; }
  uint32_t getTypeOf(uint32_t value) const { return valueTypes.lookup(value); }
  /// The instruction that declares `type`, whose first operand is `type`.
  const Instruction &getDeclaration(uint32_t type) const;
  /// The instruction set of this name, or zero.
  uint32_t findImport(llvm::StringRef name) const;
  uint32_t getImport(llvm::StringRef name);
  void addExtension(llvm::StringRef name);

  /// Finds a type or declares it. `addType` always declares one.
  uint32_t getType(spv::Op opcode, llvm::ArrayRef<uint32_t> operands = {});
  uint32_t addType(spv::Op opcode, llvm::ArrayRef<uint32_t> operands);
  uint32_t getWordType() { return getType(spv::Op::OpTypeInt, {32, 0}); }
  uint32_t getBoolType() { return getType(spv::Op::OpTypeBool); }
  /// Declares a constant or a variable.
  uint32_t addGlobal(spv::Op opcode, uint32_t type,
                     llvm::ArrayRef<uint32_t> operands);
  uint32_t getWord(uint32_t value);

  /// Calls `replace` on each instruction of the functions. What it emits goes
  /// before that instruction, or in its place if it returns true.
  void rewrite(llvm::function_ref<bool(const Instruction &)> replace);
  /// Outside `rewrite`, these append to the module's functions.
  uint32_t emitValue(spv::Op opcode, uint32_t type,
                     llvm::ArrayRef<uint32_t> operands, uint32_t result = 0);
  void emit(spv::Op opcode, llvm::ArrayRef<uint32_t> operands = {});

  /// All that comes before the types. Decorations go at its end.
  std::vector<Instruction> preamble;

private:
  void addAfterCapabilities(Instruction instruction, llvm::StringRef name);

  llvm::SmallVector<uint32_t, numHeaderWords> header;
  std::deque<Instruction> globals;
  std::vector<Instruction> code;
  llvm::DenseMap<uint32_t, uint32_t> valueTypes;
  llvm::DenseMap<uint32_t, const Instruction *> types;
  llvm::DenseMap<uint64_t, uint32_t> wordConstants;
};

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_SPIRV_EDITOR_H
