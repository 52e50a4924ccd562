// Diagnostics about bases, extensions and requirements.

#ifndef SHADERDIALECT_FRONTEND_DIAGNOSTICS_CONFORMANCE_H
#define SHADERDIALECT_FRONTEND_DIAGNOSTICS_CONFORMANCE_H

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"

namespace shader::frontend::diag {

inline constexpr Error missingMember{38100,
                                     "'{0}' lacks '{1}', which '{2}' requires"};
inline constexpr Error memberMismatch{
    38105, "'{0}' does not match '{1}', which '{2}' requires: {3}"};
inline constexpr Error memberNotDifferentiable{
    38110, "'{0}' must be as differentiable as '{1}' requires; mark it "
           "[Differentiable]"};
inline constexpr Error unmetAssociatedConstraint{
    38106, "'{0}' does not meet what '{1}' requires of '{2}': {3}"};
inline constexpr Error aliasDoesNotConform{38107,
                                           "'{0}' does not conform to '{1}'"};
inline constexpr Error missingOverride{
    30853,
    "'{0}' replaces a default of '{1}', so it must be marked 'override'"};
inline constexpr Error overridesNothing{
    30854, "'{0}' is marked 'override' but matches no requirement"};
inline constexpr Error invalidBase{30810,
                                   "'{0}' cannot be inherited from here"};
inline constexpr Error invalidTagType{
    32000, "an enum is based on an integer type or bool, not on '{0}'"};
inline constexpr Error baseStructNotFirst{
    30820, "the base struct '{0}' must come first, and be the only one"};
inline constexpr Error structInheritanceRemoved{
    30811, "since Slang 2026 a struct inherits only from interfaces"};
inline constexpr Error inheritsFromItself{30812, "'{0}' inherits from itself"};
inline constexpr Error extendsInterface{
    30852, "an interface cannot be extended; write 'extension<T : {0}> T'"};
inline constexpr Error cannotExtend{30850, "'{0}' cannot be extended"};
inline constexpr Error unusedExtensionParameter{
    30855, "'{0}' cannot be inferred from the extended type '{1}'"};
inline constexpr Note requirementHere{"the requirement is declared here"};
inline constexpr Error tooManyInterfaces{
    30813, "this inherits from more than {0} interfaces"};

} // namespace shader::frontend::diag

#endif // SHADERDIALECT_FRONTEND_DIAGNOSTICS_CONFORMANCE_H
