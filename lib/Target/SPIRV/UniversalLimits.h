// What SPIR-V's "Universal Limits" allow; a driver need take no more.

#ifndef SHADERDIALECT_LIB_TARGET_SPIRV_UNIVERSALLIMITS_H
#define SHADERDIALECT_LIB_TARGET_SPIRV_UNIVERSALLIMITS_H

#include "llvm/ADT/StringRef.h"

namespace shader::universal {

struct Limit {
  size_t most;
  llvm::StringLiteral what;
};

inline constexpr Limit operands{
    65534,
    "operands in one instruction, such as the elements of a constant array"};
inline constexpr Limit characters{65535, "characters in a string"};
inline constexpr Limit ids{4194302, "values, types and blocks in a module"};
inline constexpr Limit nesting{1023, "levels of nested branches and loops"};
inline constexpr Limit globals{65535, "global variables"};
inline constexpr Limit locals{524287, "variables in a function"};
inline constexpr Limit indices{255, "indices in one access"};
inline constexpr Limit parameters{255, "parameters of a function"};
inline constexpr Limit arguments{255, "arguments of 'printf'"};
inline constexpr Limit cases{16383, "cases in a 'switch'"};
inline constexpr Limit members{16383, "fields in a struct"};
inline constexpr Limit structDepth{255, "levels of nested structs"};

} // namespace shader::universal

#endif // SHADERDIALECT_LIB_TARGET_SPIRV_UNIVERSALLIMITS_H
