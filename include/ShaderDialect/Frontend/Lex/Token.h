// The unit that the lexer and the preprocessor produce and the parser consumes.

#ifndef SHADERDIALECT_FRONTEND_LEX_TOKEN_H
#define SHADERDIALECT_FRONTEND_LEX_TOKEN_H

#include "ShaderDialect/Frontend/Basic/Identifier.h"
#include "ShaderDialect/Frontend/Basic/SourceLoc.h"

namespace shader::frontend {

enum class TokenKind : uint8_t {
#define TOKEN(name, description) name,
#include "ShaderDialect/Frontend/Lex/TokenKinds.def"
};

/// How messages refer to `kind`, such as "';'" or "a name".
llvm::StringRef describe(TokenKind kind);

struct Token {
  TokenKind kind = TokenKind::EndOfFile;
  bool startsLine = false;
  bool followsSpace = false;
  /// Names a macro, but appeared inside that macro's own expansion.
  bool noExpand = false;
  SourceLoc loc;
  /// The spelling of names and literals.
  Identifier text;

  bool is(TokenKind other) const { return kind == other; }
  bool is(Keyword keyword) const { return text.getKeyword() == keyword; }
  llvm::StringRef getSpelling() const;
};

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_LEX_TOKEN_H
