// A file's tokens as they are written, for what must be found in code that does
// not parse: the word at the cursor, the call around it.

#ifndef SHADERDIALECT_TOOLS_SHADER_LSP_TOKENS_H
#define SHADERDIALECT_TOOLS_SHADER_LSP_TOKENS_H

#include "Text.h"

#include "ShaderDialect/Frontend/Lex/Token.h"

namespace shader::server {

struct WrittenToken {
  TokenKind kind = TokenKind::EndOfFile;
  bool startsLine = true;
  uint32_t begin = 0, end = 0;
  StringRef text;

  bool is(std::same_as<TokenKind> auto... kinds) const {
    return ((kind == kinds) || ...);
  }
};

/// Tokens are named by index. One out of range is an EndOfFile, so that a scan
/// may step over either end.
class Tokens {
public:
  explicit Tokens(StringRef text);

  WrittenToken operator[](int index) const;
  int size() const { return tokens.size(); }
  /// The last token that begins before `offset`.
  int findBefore(uint32_t offset) const;
  /// The name that `offset` is in or at the end of.
  std::optional<int> findName(uint32_t offset) const;
  /// The first token of the line that the one at `index` is on.
  int findLineStart(int index) const;
  /// The bracket that matches the one at `index`, before or behind it.
  std::optional<int> findPartner(int index) const;
  /// The `<` that the `>` or `>>` at `index` would close as generic arguments.
  std::optional<int> findOpeningAngle(int index) const;
  bool isInCommentOrLiteral(uint32_t offset) const;

private:
  StringRef text;
  std::vector<WrittenToken> tokens;
};

/// Whether `text` is one name.
bool isName(StringRef text);

} // namespace shader::server

#endif // SHADERDIALECT_TOOLS_SHADER_LSP_TOKENS_H
