// What the syntax tree and the IR have in common about `spirv_asm`.

#ifndef SHADERDIALECT_SUPPORT_ASSEMBLYOPERANDS_H
#define SHADERDIALECT_SUPPORT_ASSEMBLYOPERANDS_H

#include "llvm/ADT/StringRef.h"

namespace shader {

enum class AssemblyOperandKind : uint8_t {
#define OPERAND(enumerator, keyword) enumerator,
#include "ShaderDialect/Support/AssemblyOperands.def"
};

inline bool namesInput(AssemblyOperandKind kind) {
  return kind >= AssemblyOperandKind::Input;
}

inline bool usesOnlyType(AssemblyOperandKind kind) {
  return kind >= AssemblyOperandKind::Type;
}

/// Slang's own instruction, which keeps the first components of a vector. Its
/// operands are a type, the result, and the type and the value of the vector.
inline constexpr llvm::StringLiteral truncateInstruction = "__truncate";

} // namespace shader

#endif // SHADERDIALECT_SUPPORT_ASSEMBLYOPERANDS_H
