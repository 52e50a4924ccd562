// Diagnostics about generics and packs.

#ifndef SHADERDIALECT_FRONTEND_DIAGNOSTICS_GENERICS_H
#define SHADERDIALECT_FRONTEND_DIAGNOSTICS_GENERICS_H

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"

namespace shader::frontend::diag {

inline constexpr Error invalidGenericArguments{
    38029, "invalid generic arguments for '{0}': {1}"};
inline constexpr Error genericWithoutArguments{
    30400, "'{0}' is generic and needs arguments in '<>'"};
inline constexpr Error takesNoGenericArguments{
    30401, "{0} takes no generic arguments"};
inline constexpr Error invalidConstraintSubject{
    30402, "'{0}' cannot be constrained here; a constraint is on the "
           "declaration's own type parameters"};
inline constexpr Error boundNotInterface{
    30403, "'{0}' is not an interface, so nothing can conform to it"};
inline constexpr Error invalidEquality{
    30404, "'{0}' cannot be the right side of this equality"};
inline constexpr Error constraintNeedsPack{
    30405, "'nonempty' needs a pack, and '{0}' is none"};
inline constexpr Error laterGenericParameter{
    30117, "'{0}' is used before it is declared"};
inline constexpr Error valueParameterWithoutType{
    30406, "the value parameter '{0}' needs a type"};
inline constexpr Error valueParameterType{
    30407, "the value parameter '{0}' must be an integer, a bool or an enum, "
           "not '{1}'"};
inline constexpr Error parameterAfterPack{
    30500, "'{0}' follows a pack, so it must be a pack too"};
inline constexpr Error expectedPack{30501,
                                    "expected a pack or a tuple, found {0}"};
inline constexpr Error eachOutsideExpand{30502,
                                         "'each' must stand inside 'expand'"};
inline constexpr Error expandWithoutEach{30503,
                                         "'expand' needs an 'each' inside it"};
inline constexpr Error packLengthsDiffer{
    30504, "'expand' needs packs of one length, not {0} and {1}"};
inline constexpr Error packMayBeEmpty{
    30505, "the pack '{0}' may be empty; require 'nonempty' of it"};
inline constexpr Error expectedLayout{
    30102, "'{0}' is not a layout such as 'Std430DataLayout'"};
inline constexpr Error hasNoSize{30099, "{0} has no size"};
inline constexpr Error defaultForPack{30506,
                                      "the pack '{0}' cannot have a default"};

} // namespace shader::frontend::diag

#endif // SHADERDIALECT_FRONTEND_DIAGNOSTICS_GENERICS_H
