// SPIR-V's enumerations, and the parts of an instruction that all share.

#ifndef SHADERDIALECT_LIB_RUNTIME_SPIRV_WORDS_H
#define SHADERDIALECT_LIB_RUNTIME_SPIRV_WORDS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.hpp11>

namespace shader::runtime {

inline constexpr size_t numHeaderWords = 5;

inline std::string readString(llvm::ArrayRef<uint32_t> operands) {
  llvm::StringRef bytes(reinterpret_cast<const char *>(operands.data()),
                        4 * operands.size());
  return bytes.split('\0').first.str();
}

/// Whether the first two operands are a type and a result.
inline bool isTyped(spv::Op opcode) {
  bool hasResult = false;
  bool hasType = false;
  spv::HasResultAndType(opcode, &hasResult, &hasType);
  return hasType;
}

/// Calls `visit` with each instruction's opcode and operands. Fails if the
/// words end within one.
template <typename Visit>
bool forEachInstruction(llvm::ArrayRef<uint32_t> words, Visit visit) {
  for (size_t position = numHeaderWords; position < words.size();) {
    size_t length = words[position] >> spv::WordCountShift;
    if (length == 0 || position + length > words.size())
      return false;
    visit(static_cast<spv::Op>(words[position] & spv::OpCodeMask),
          words.slice(position + 1, length - 1));
    position += length;
  }
  return true;
}

} // namespace shader::runtime

#endif // SHADERDIALECT_LIB_RUNTIME_SPIRV_WORDS_H
