// How tightly binary operators bind, for the parser and for `#if`.

#ifndef SHADERDIALECT_FRONTEND_LEX_PRECEDENCE_H
#define SHADERDIALECT_FRONTEND_LEX_PRECEDENCE_H

#include "ShaderDialect/Frontend/Lex/Token.h"

namespace shader::frontend {

enum class Precedence : uint8_t {
  None,
  Comma,
  Assignment,
  Conditional,
  Coalescing,
  LogicalOr,
  LogicalAnd,
  BitOr,
  BitXor,
  BitAnd,
  Equality,
  Relational,
  Shift,
  Additive,
  Multiplicative,
  Prefix,
};

/// None if `kind` is no binary operator.
Precedence getPrecedence(TokenKind kind);

inline Precedence getTighter(Precedence precedence) {
  return static_cast<Precedence>(static_cast<uint8_t>(precedence) + 1);
}

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_LEX_PRECEDENCE_H
