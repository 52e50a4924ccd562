// Why a candidate or a generic argument was rejected. Diagnostics quote these.

#ifndef SHADERDIALECT_FRONTEND_DIAGNOSTICS_REASONS_H
#define SHADERDIALECT_FRONTEND_DIAGNOSTICS_REASONS_H

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"

namespace shader::frontend::diag {

struct Reason {
  const char *text;
};

inline constexpr Reason argumentCount{"it takes {0} argument{1}, not {2}"};
inline constexpr Reason argumentType{
    "argument {0} is {1}, which does not convert to '{2}'"};
inline constexpr Reason outputArgumentType{
    "argument {0} is {1}, but the call writes a '{2}' to it"};
inline constexpr Reason notGeneric{"it takes no generic arguments"};
inline constexpr Reason tooManyGenericArguments{
    "it has {0} generic parameters, but got {1} arguments"};
inline constexpr Reason missingGenericArgument{
    "there is no argument for '{0}'"};
inline constexpr Reason unevenPacks{
    "{0} arguments cannot be shared evenly among {1} packs"};
inline constexpr Reason genericArgumentNotType{"'{0}' must be a type, not {1}"};
inline constexpr Reason genericArgumentNotConstant{
    "'{0}' must be a compile-time constant, not {1}"};
inline constexpr Reason genericArgumentType{
    "'{0}' must be of type '{1}', not '{2}'"};
inline constexpr Reason genericArgumentIsPack{
    "'{0}' cannot take the pack '{1}'"};
inline constexpr Reason cannotInfer{"'{0}' cannot be inferred"};
inline constexpr Reason conflictingInference{
    "'{0}' cannot be both '{1}' and '{2}'"};
inline constexpr Reason unmetConformance{"'{0}' does not conform to '{1}'"};
inline constexpr Reason unmetEquality{"'{0}' is not '{1}'"};
inline constexpr Reason unmetConversion{"'{0}' does not convert to '{1}'"};
inline constexpr Reason memberMutates{"it is [mutating]"};
inline constexpr Reason memberNotStatic{"it is not static"};
inline constexpr Reason memberThrows{"it throws '{0}'"};
inline constexpr Reason memberLacksAccessor{"it has no '{0}'"};
inline constexpr Reason memberDiffers{"it is '{0}'"};
inline constexpr Reason memberIsStricter{
    "its generic parameters have other constraints"};
inline constexpr Reason unmetNonEmpty{"the pack must not be empty"};

} // namespace shader::frontend::diag

#endif // SHADERDIALECT_FRONTEND_DIAGNOSTICS_REASONS_H
