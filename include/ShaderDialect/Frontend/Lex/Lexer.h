// Splits text into tokens.

#ifndef SHADERDIALECT_FRONTEND_LEX_LEXER_H
#define SHADERDIALECT_FRONTEND_LEX_LEXER_H

#include "ShaderDialect/Frontend/Lex/Token.h"

#include <vector>

namespace shader::frontend {

class SourceManager;

/// Reports nothing, since its text may lie in a skipped `#if` branch: what it
/// cannot read becomes an Invalid token.
class Lexer {
public:
  Lexer(llvm::StringRef text, SourceLoc start, IdentifierTable &identifiers)
      : begin(text.begin()), cursor(text.begin()), end(text.end()),
        start(start), identifiers(&identifiers) {}

  Token lex();
  /// Appends the remaining tokens, without the EndOfFile.
  void lexAll(std::vector<Token> &tokens);
  /// The location just after the last token.
  SourceLoc getLoc() const { return start + (cursor - begin); }

private:
  char peek(size_t ahead = 0) const {
    return cursor + ahead < end ? cursor[ahead] : '\0';
  }
  llvm::StringRef getRest() const {
    return llvm::StringRef(cursor, end - cursor);
  }

  bool skipContinuation();
  void skipLineComment();
  void skipTrivia(Token &token);
  bool skipUnicodeLetter();
  void skipNameCharacters();
  void skipDigits(bool isHex);
  TokenKind lexSpelledToken();
  TokenKind lexNumber();
  TokenKind lexQuoted(TokenKind kind);
  TokenKind lexRawString();
  TokenKind lexPunctuator();
  Identifier intern(llvm::StringRef spelling);

  const char *begin;
  const char *cursor;
  const char *end;
  SourceLoc start;
  IdentifierTable *identifiers;
  /// The current token spans a backslash-newline.
  bool isSpliced = false;
};

/// The token that starts at `loc`; empty if none does.
SourceRange getTokenRange(const SourceManager &sources, SourceLoc loc);

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_LEX_LEXER_H
