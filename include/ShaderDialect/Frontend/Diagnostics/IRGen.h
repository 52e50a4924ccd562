// Diagnostics about entry points, linking, and what has no form in the IR.

#ifndef SHADERDIALECT_FRONTEND_DIAGNOSTICS_IRGEN_H
#define SHADERDIALECT_FRONTEND_DIAGNOSTICS_IRGEN_H

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"

namespace shader::frontend::diag {

inline constexpr Error entryPointNotFound{
    38000, "no function named '{0}' to use as an entry point"};
inline constexpr Error entryPointOverloaded{
    38001, "more than one function matches the entry point '{0}'"};
inline constexpr Error entryPointGeneric{
    38002, "the entry point '{0}' needs arguments that suit its generic "
           "parameters, as in -entry '{0}<...>': {1}"};
inline constexpr Error existentialVarying{
    39028, "'{0}' holds an interface value, which cannot pass between stages"};
inline constexpr Error entryPointWithoutStage{
    38003, "the entry point '{0}' needs a [shader(...)] attribute or -stage"};
inline constexpr Error unsupportedStage{
    38004, "the stage '{0}' is not supported; use {1}"};
inline constexpr Warning stageMismatch{
    38006, "'{0}' is declared for the stage '{1}', but is compiled for '{2}'"};
inline constexpr Error unknownStageMode{
    57003, "a {0} shader's [{1}] must be {2}, not '{3}'"};
inline constexpr Error patchFunctionNotFound{
    38013, "[patchconstantfunc] needs exactly one function named '{0}', which "
           "is neither generic nor an entry point"};

inline constexpr Error requestDoesNotConform{
    38029, "-conformance names '{0}', which does not conform to '{1}'"};
inline constexpr Error missingExport{45001,
                                     "no module exports a definition of '{0}'"};

inline constexpr Error exportedTwice{
    45002, "more than one module exports a definition of '{0}'"};
inline constexpr Error exportOfOtherType{
    45003, "'{0}' is exported with type '{1}', but is declared 'extern' with "
           "type '{2}'"};
inline constexpr Note otherLinkedDeclaration{"the other declaration is here"};
inline constexpr Error typeContainsItself{
    41001, "the type '{0}' contains itself other than through a pointer"};
inline constexpr Error expandsTooFar{
    41003,
    "default values, deferred statements or cases for several targets expand "
    "without end, or add more than {0} expressions to this function"};
inline constexpr Error cannotLower{41002, "{0} is not supported"};

} // namespace shader::frontend::diag

#endif // SHADERDIALECT_FRONTEND_DIAGNOSTICS_IRGEN_H
