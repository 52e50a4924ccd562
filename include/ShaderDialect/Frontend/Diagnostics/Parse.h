// Diagnostics about syntax, and about how files form modules.

#ifndef SHADERDIALECT_FRONTEND_DIAGNOSTICS_PARSE_H
#define SHADERDIALECT_FRONTEND_DIAGNOSTICS_PARSE_H

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"

namespace shader::frontend::diag {

inline constexpr Error expected{20001, "expected {0}, but found {1}"};
inline constexpr Error unclosedBrace{20002,
                                     "the file ends before a '{' is closed"};
inline constexpr Note openedHere{"it is opened here"};
inline constexpr Error nestedTooDeep{20003,
                                     "code nests more than {0} levels deep"};
inline constexpr Error unsupportedSyntax{20004, "'{0}' is not supported"};
inline constexpr Error invalidOperator{
    20008, "{0} is not an operator that can be overloaded"};
inline constexpr Error operatorNotFunction{
    20009, "only a function can be named as an operator"};
inline constexpr Error nestedFunction{
    20010, "a function cannot be declared inside another; use a lambda"};
inline constexpr Error notAtFileScope{
    20011, "'{0}' is only allowed at the top level of a file"};
inline constexpr Error notInFunction{
    20012, "'{0}' cannot be declared inside a function"};
inline constexpr Error cannotBeGeneric{20013,
                                       "this declaration cannot be generic"};
inline constexpr Error subscriptWithoutType{
    20014, "a subscript needs '-> Type' after its parameters"};
inline constexpr Error duplicateModifier{20015,
                                         "the modifier '{0}' is repeated"};
inline constexpr Error unknownTarget{
    29110, "'{0}' is not a target, such as 'spirv', 'hlsl' or 'glsl'"};
inline constexpr Error unknownStageCase{
    29110, "'{0}' is not a stage, such as 'vertex' or 'fragment'"};
inline constexpr Warning emptyBranch{
    20101, "this ';' is the whole branch; write '{}' if that is meant"};

inline constexpr Error moduleNotFound{
    21001, "cannot find '{0}' beside this file or on the include path"};
inline constexpr Error importCycle{21002, "the module '{0}' imports itself"};
inline constexpr Note importedHere{"by way of this import of '{0}'"};
inline constexpr Error importsTooDeep{21003,
                                      "imports nest more than {0} levels deep"};
inline constexpr Error missingImplementing{
    21004, "'{0}' must begin with 'implementing' to be part of a module"};
inline constexpr Error implementsOtherModule{
    21005, "this file implements '{0}', but '{1}' includes it"};
inline constexpr Error importOfPart{
    21006, "'{0}' is only a part of the module '{1}'; import that instead"};
inline constexpr Error attributeAfterKeyword{
    31205, "since Slang 2026, attributes go before '{0}'"};

} // namespace shader::frontend::diag

#endif // SHADERDIALECT_FRONTEND_DIAGNOSTICS_PARSE_H
