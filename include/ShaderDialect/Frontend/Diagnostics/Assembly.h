// Diagnostics about `spirv_asm`, and the other ways to reach a target's code.

#ifndef SHADERDIALECT_FRONTEND_DIAGNOSTICS_ASSEMBLY_H
#define SHADERDIALECT_FRONTEND_DIAGNOSTICS_ASSEMBLY_H

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"

namespace shader::frontend::diag {

inline constexpr Error unknownInstruction{
    29100, "SPIR-V has no instruction '{0}'; a newer one can go by its opcode"};
inline constexpr Error reservedInstruction{29100,
                                           "only the compiler may write '{0}'"};
inline constexpr Error misplacedResult{
    29101, "'result' may only be what the last instruction defines; copy a "
           "value to it with 'OpCopyObject'"};
inline constexpr Error resultWithoutType{
    29102, "'result' needs a type that is written '$$T'"};
inline constexpr Error instructionLacks{29104, "'{0}' has no {1}"};
inline constexpr Error tooManyOperands{29106, "'{0}' takes no more operands"};
inline constexpr Error unknownEnumerant{
    29107, "'{0}' is no enumerant that SPIR-V allows here"};
inline constexpr Error wrongOperand{29108, "'{0}' takes {1} here"};
inline constexpr Error literalTooWide{29109, "this number needs over 32 bits"};
inline constexpr Error tooFewOperands{29112, "'{0}' needs more operands"};
inline constexpr Error idRedefined{29113, "'%{0}' is defined twice"};
inline constexpr Error idUndefined{29114, "no instruction here defines '%{0}'"};
inline constexpr Error intrinsicMismatch{
    29115, "the parameters and the result do not fit '{0}'"};

} // namespace shader::frontend::diag

#endif // SHADERDIALECT_FRONTEND_DIAGNOSTICS_ASSEMBLY_H
