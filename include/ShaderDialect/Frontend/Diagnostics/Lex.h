// Diagnostics about reading files and splitting them into tokens.

#ifndef SHADERDIALECT_FRONTEND_DIAGNOSTICS_LEX_H
#define SHADERDIALECT_FRONTEND_DIAGNOSTICS_LEX_H

#include "ShaderDialect/Frontend/Basic/Diagnostics.h"

namespace shader::frontend::diag {

inline constexpr Error cannotRead{1, "cannot read '{0}': {1}"};
inline constexpr Error wideEncoding{10001,
                                    "the file is encoded as UTF-16 or UTF-32, "
                                    "or is not text; save it as UTF-8"};
inline constexpr Error strayCharacter{10000, "unexpected character '{0}'"};
inline constexpr Error unterminatedComment{10003,
                                           "this comment is never closed"};
inline constexpr Error unterminatedLiteral{10004,
                                           "the closing quote is missing"};
inline constexpr Error invalidDigit{10005,
                                    "invalid digit '{0}' in a base {1} number"};
inline constexpr Error invalidNumber{10006, "'{0}' is not a valid number"};
inline constexpr Error invalidEscape{10007, "invalid escape sequence '{0}'"};
inline constexpr Error invalidSuffix{10009, "invalid suffix '{0}' on a number"};
inline constexpr Error notOneCharacter{
    10011, "a character literal must hold exactly one character"};
inline constexpr Error integerTooLarge{10012, "'{0}' does not fit in 64 bits"};
inline constexpr Warning octalLiteral{
    10002, "the leading 0 makes '{0}' an octal number"};

} // namespace shader::frontend::diag

#endif // SHADERDIALECT_FRONTEND_DIAGNOSTICS_LEX_H
