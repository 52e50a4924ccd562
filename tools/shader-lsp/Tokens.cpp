// Lexes a file without preprocessing it, and matches its brackets.

#include "Tokens.h"

#include "ShaderDialect/Frontend/Lex/Lexer.h"

namespace shader::server {

Tokens::Tokens(StringRef text) : text(text) {
  IdentifierTable identifiers;
  Lexer lexer(text, SourceLoc(), identifiers);
  for (Token token = lexer.lex(); !token.is(TokenKind::EndOfFile);
       token = lexer.lex()) {
    uint32_t begin = token.loc.getOffset(), end = lexer.getLoc().getOffset();
    tokens.push_back(
        {token.kind, token.startsLine, begin, end, text.slice(begin, end)});
  }
}

WrittenToken Tokens::operator[](int index) const {
  return index >= 0 && index < size() ? tokens[index] : WrittenToken();
}

int Tokens::findBefore(uint32_t offset) const {
  auto after = llvm::partition_point(
      tokens, [&](const WrittenToken &token) { return token.begin < offset; });
  return after - tokens.begin() - 1;
}

std::optional<int> Tokens::findName(uint32_t offset) const {
  for (int index : {findBefore(offset + 1), findBefore(offset)})
    if (WrittenToken token = (*this)[index];
        token.is(TokenKind::Identifier) && offset <= token.end)
      return index;
  return std::nullopt;
}

int Tokens::findLineStart(int index) const {
  while (!(*this)[index].startsLine)
    --index;
  return index;
}

/// One for an opening bracket, and minus one for a closing one.
static int getNesting(const WrittenToken &token) {
  using enum TokenKind;
  return int{token.is(LParen, LBracket, LBrace)} -
         int{token.is(RParen, RBracket, RBrace)};
}

std::optional<int> Tokens::findPartner(int index) const {
  int step = getNesting((*this)[index]);
  for (int depth = 0; step && index >= 0 && index < size(); index += step)
    if (depth += getNesting(tokens[index]); depth == 0)
      return index;
  return std::nullopt;
}

std::optional<int> Tokens::findOpeningAngle(int index) const {
  using enum TokenKind;
  if (!(*this)[index].is(Greater, GreaterGreater))
    return std::nullopt;
  for (int depth = 0; index >= 0; --index) {
    const WrittenToken &token = tokens[index];
    if (token.is(RParen, RBracket))
      index = findPartner(index).value_or(0);
    else if (token.is(Greater, GreaterGreater))
      depth += token.text.size();
    else if (token.is(Less) && --depth == 0)
      return index;
    else if (getNesting(token) || token.is(Semicolon, Equal, AmpAmp, PipePipe))
      break;
  }
  return std::nullopt;
}

bool Tokens::isInCommentOrLiteral(uint32_t offset) const {
  using enum TokenKind;
  WrittenToken previous = (*this)[findBefore(offset)];
  if (offset < previous.end)
    return previous.is(String, Character, Number, Invalid);
  if (offset == previous.end)
    return previous.is(Number, Invalid);
  // Only spaces and comments lie between tokens.
  for (StringRef gap = text.slice(previous.end, offset);;) {
    gap = gap.substr(gap.find('/'));
    if (gap.empty())
      return false;
    size_t end =
        gap.starts_with("/*") ? gap.find("*/", 2) : gap.find_first_of("\r\n");
    if (end == StringRef::npos)
      return true;
    gap = gap.drop_front(end + (gap[end] == '*' ? 2 : 1));
  }
}

bool isName(StringRef text) {
  WrittenToken first = Tokens(text)[0];
  return first.is(TokenKind::Identifier) && first.text == text &&
         !text.contains('\\');
}

} // namespace shader::server
