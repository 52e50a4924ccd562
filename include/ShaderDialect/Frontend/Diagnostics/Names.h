// Diagnostics about finding what a name means.

#ifndef SHADERDIALECT_FRONTEND_DIAGNOSTICS_NAMES_H
#define SHADERDIALECT_FRONTEND_DIAGNOSTICS_NAMES_H

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"

namespace shader::frontend::diag {

inline constexpr Error undefinedName{30015, "'{0}' is not declared"};
inline constexpr Error unsupportedBuiltin{30014, "'{0}' is not supported"};
inline constexpr Error misspelledName{
    30015, "'{0}' is not declared; did you mean '{1}'?"};
inline constexpr Error noMember{30027, "'{0}' has no member '{1}'"};
inline constexpr Error misspelledMember{
    30027, "'{0}' has no member '{1}'; did you mean '{2}'?"};
inline constexpr Error hasNoMembers{30027, "{0} has no members"};
inline constexpr Error ambiguousName{39999, "'{0}' is ambiguous"};
inline constexpr Error usesPrivate{30600, "'{0}' is private"};
inline constexpr Error usesInternal{
    30600, "'{0}' is internal to its module; mark it 'public' to use it here"};
inline constexpr Error memberNeedsObject{
    30100, "'{0}' is not static, so it needs an object"};
inline constexpr Error variableOutOfReach{
    30103, "the variable '{0}' has no value here"};
inline constexpr Error usedInOwnDefinition{
    39999, "'{0}' is used in its own definition"};
inline constexpr Error typeOfChangingValue{
    30104, "'{0}' depends on a value that may change; name it through a 'let' "
           "variable"};
inline constexpr Error noThisType{30105,
                                  "'This' is only meaningful inside a type"};
inline constexpr Error usingNonNamespace{30061,
                                         "'using' needs a namespace, not {0}"};
inline constexpr Note nameDeclaredHere{"'{0}' is declared here"};
inline constexpr Error constructorByName{
    30107, "a constructor is called by the name of its type, not as '__init'"};
inline constexpr Error scopeOfValue{
    30109, "'{0}' is not static, so it follows '.', not '::'"};

} // namespace shader::frontend::diag

#endif // SHADERDIALECT_FRONTEND_DIAGNOSTICS_NAMES_H
