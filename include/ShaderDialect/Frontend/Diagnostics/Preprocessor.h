// Diagnostics about directives and macros.

#ifndef SHADERDIALECT_FRONTEND_DIAGNOSTICS_PREPROCESSOR_H
#define SHADERDIALECT_FRONTEND_DIAGNOSTICS_PREPROCESSOR_H

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"

namespace shader::frontend::diag {

// Directives.
inline constexpr Error unterminatedConditional{15000,
                                               "this '#{0}' has no '#endif'"};
inline constexpr Error directiveWithoutIf{15001, "'#{0}' without '#if'"};
inline constexpr Error directiveAfterElse{15002, "'#{0}' after '#else'"};
inline constexpr Error unknownDirective{15101, "unknown directive '#{0}'"};
inline constexpr Error expectedInDirective{15102, "expected {0} in '#{1}'"};
inline constexpr Error extraTokens{15103, "extra tokens at the end of '#{0}'"};
inline constexpr Error unknownLanguage{
    15207, "unknown language or version '{0}'; the versions of Slang are 2018, "
           "2025 and 2026"};
inline constexpr Error userError{15900, "#error: {0}"};
inline constexpr Warning userWarning{15901, "#warning: {0}"};

// Conditions.
inline constexpr Error conditionDividesByZero{
    15202, "division by zero in a preprocessor condition"};
inline constexpr Warning undefinedInCondition{
    15205, "'{0}' is not defined, and counts as 0"};
inline constexpr Error conditionTooDeep{
    15206, "the condition nests more than {0} levels deep"};

// Includes.
inline constexpr Error includeNotFound{15300,
                                       "cannot find the include file '{0}'"};
inline constexpr Error includeTooDeep{
    15302,
    "includes nest more than {0} levels deep; does '{1}' include itself?"};
inline constexpr Error tooManyIncludes{15303,
                                       "more than {0} includes in one file"};
inline constexpr Error tooManyTokens{15304, "more than {0} tokens in one file"};

// Macros.
inline constexpr Warning macroRedefined{15400, "the macro '{0}' is redefined"};
inline constexpr Note previousMacro{"it was defined here"};
inline constexpr Warning macroNotDefined{15401,
                                         "the macro '{0}' is not defined"};
inline constexpr Error duplicateMacroParameter{
    15402, "the macro has two parameters named '{0}'"};
inline constexpr Error pasteAtEdge{15405,
                                   "'##' cannot begin or end a macro's body"};
inline constexpr Error stringizeWithoutParameter{
    15407, "'#' must be followed by a parameter of the macro"};
inline constexpr Error macroArgumentCount{
    15501, "the macro '{0}' takes {1} argument(s), but is given {2}"};
inline constexpr Error unterminatedMacroCall{
    15502, "the arguments of the macro '{0}' have no closing ')'"};
inline constexpr Warning invalidPaste{
    15503, "pasting gives '{0}', which is not one token"};
inline constexpr Error macroTooDeep{15504,
                                    "macros nest more than {0} levels deep"};
inline constexpr Error macroTooLarge{
    15505, "macro expansion produces more than {0} tokens"};

// Pragmas.
inline constexpr Warning unknownPragma{15601,
                                       "the unknown '#pragma {0}' is ignored"};
inline constexpr Warning popWithoutPush{
    15611, "'#pragma warning(pop)' has no matching 'push'"};
inline constexpr Warning unknownWarningSpecifier{
    15613, "the unknown warning specifier '{0}' is ignored"};

} // namespace shader::frontend::diag

#endif // SHADERDIALECT_FRONTEND_DIAGNOSTICS_PREPROCESSOR_H
