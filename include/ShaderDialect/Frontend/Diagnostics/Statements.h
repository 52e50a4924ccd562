// Diagnostics about statements, variables and accessors.

#ifndef SHADERDIALECT_FRONTEND_DIAGNOSTICS_STATEMENTS_H
#define SHADERDIALECT_FRONTEND_DIAGNOSTICS_STATEMENTS_H

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"

namespace shader::frontend::diag {

inline constexpr Error variableWithoutType{
    30620, "'{0}' needs a type or an initial value"};
inline constexpr Error variableOfPackType{
    30106, "'{0}' cannot have the pack '{1}' as its type; use a Tuple"};
inline constexpr Error localRedeclared{
    30200, "'{0}' is already declared in this block"};
inline constexpr Error circularEnumCase{39999,
                                        "the value of '{0}' depends on itself"};
inline constexpr Error resultDiscarded{
    30059, "the result of '{0}' is [NoDiscard]; use it or cast it to void"};
inline constexpr Error bindingNotOptional{
    30022, "'if (let ...)' needs an Optional, not '{0}'"};
inline constexpr Error selectorNotInteger{
    30607, "'switch' needs an integer or an enum, not '{0}'"};
inline constexpr Error duplicateLabel{30601, "this switch already has '{0}'"};
inline constexpr Error strayLabel{
    39999, "a label must stand directly inside a switch"};
inline constexpr Error strayBreak{30003,
                                  "'break' must be inside a loop or a switch"};
inline constexpr Error strayContinue{30004, "'continue' must be inside a loop"};
inline constexpr Error unknownLabel{
    30053, "no enclosing loop or switch has the label '{0}'"};
inline constexpr Error leavesDefer{30108,
                                   "{0} cannot leave a deferred statement"};
inline constexpr Error returnWithoutValue{
    30006, "'return' needs a value of type '{0}'"};
inline constexpr Error lambdaResultsDiffer{
    30111, "this returns '{0}', but the lambda's first 'return' gives '{1}'"};
inline constexpr Error uncaughtError{
    30093, "nothing catches this '{0}', and the function does not throw"};
inline constexpr Error otherErrorType{
    30095, "nothing catches this '{0}', and the function throws '{1}'"};
inline constexpr Note firstOne{"the first is here"};

} // namespace shader::frontend::diag

#endif // SHADERDIALECT_FRONTEND_DIAGNOSTICS_STATEMENTS_H
