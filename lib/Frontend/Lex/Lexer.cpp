// Recognizes tokens, comments and line continuations.

#include "ShaderDialect/Frontend/Lex/Lexer.h"

#include "ShaderDialect/Frontend/Basic/SourceManager.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace shader::frontend;
using llvm::StringRef;

static bool isNewline(char c) { return c == '\n' || c == '\r'; }
static bool isAscii(char c) { return (c & 0x80) == 0; }
static constexpr auto isNameCharacter = [](char c) {
  return llvm::isAlnum(c) || c == '_';
};

/// The length of the backslash-newline that `text` starts with, or zero.
static size_t measureContinuation(StringRef text) {
  StringRef rest = text;
  bool found = rest.consume_front("\\\r\n") || rest.consume_front("\\\n") ||
               rest.consume_front("\\\r");
  // One at the end of the text joins nothing, and is a stray character.
  return found && !rest.empty() ? text.size() - rest.size() : 0;
}

/// The length of the invisible non-ASCII space that `text` starts with, or
/// zero. These arrive with code pasted from web pages, or with joined files.
static size_t measureUnicodeSpace(StringRef text) {
  for (StringRef space : {"\u00A0", "\u200B", "\u3000", "\uFEFF"})
    if (text.starts_with(space))
      return space.size();
  return 0;
}

/// The length of the UTF-8 sequence that `text` starts with, or zero.
static size_t measureUTF8(StringRef text) {
  return llvm::getUTF8SequenceSize(text.bytes_begin(), text.bytes_end());
}

bool Lexer::skipContinuation() {
  size_t length = peek() == '\\' ? measureContinuation(getRest()) : 0;
  cursor += length;
  isSpliced |= length != 0;
  return length != 0;
}

void Lexer::skipLineComment() {
  // The window bounds the search for a `\n` in a file that has only `\r`.
  constexpr size_t window = 256;
  while (cursor != end && !isNewline(*cursor)) {
    StringRef text = getRest().take_front(window);
    cursor += text.split('\n').first.split('\r').first.size() - 1;
    if (!skipContinuation())
      ++cursor;
  }
}

void Lexer::skipTrivia(Token &token) {
  for (; cursor != end; token.followsSpace = true) {
    char c = *cursor;
    if (c == ' ') {
      cursor = std::find_if(cursor, end, [](char next) { return next != ' '; });
    } else if (llvm::isSpace(c)) {
      token.startsLine |= isNewline(c);
      ++cursor;
    } else if (c == '/' && peek(1) == '/') {
      skipLineComment();
    } else if (c == '/' && peek(1) == '*') {
      size_t close = getRest().find("*/", 2);
      if (close == StringRef::npos)
        return;
      cursor += close + 2;
    } else if (size_t space = isAscii(c) ? 0 : measureUnicodeSpace(getRest())) {
      cursor += space;
    } else if (c != '\\' || !skipContinuation()) {
      return;
    }
  }
}

bool Lexer::skipUnicodeLetter() {
  if (isAscii(peek()))
    return false;
  // Typographic quotes, dashes and minus signs are mistakes, not letters.
  StringRef rest = getRest();
  if (rest.starts_with("\xE2\x80") || rest.starts_with("\u2212") ||
      measureUnicodeSpace(rest))
    return false;
  size_t length = measureUTF8(rest);
  cursor += length;
  return length != 0;
}

void Lexer::skipNameCharacters() {
  do
    cursor = std::find_if_not(cursor, end, isNameCharacter);
  while (peek() == '\\' ? skipContinuation() : skipUnicodeLetter());
}

void Lexer::skipDigits(bool isHex) {
  do {
    while (isHex ? llvm::isHexDigit(peek()) : llvm::isDigit(peek()))
      ++cursor;
  } while (skipContinuation());
}

TokenKind Lexer::lexNumber() {
  bool isHex = peek() == '0' && llvm::toLower(peek(1)) == 'x';
  cursor += isHex ? 2 : 0;
  skipDigits(isHex);
  // In `1.xxx` the dot starts a swizzle.
  if (peek() == '.' && peek(1) != 'x' && peek(1) != 'r') {
    ++cursor;
    skipDigits(isHex);
  }
  if (getRest().starts_with("#INF"))
    ++cursor;
  if (llvm::toLower(peek()) == (isHex ? 'p' : 'e') &&
      (peek(1) == '+' || peek(1) == '-'))
    cursor += 2;
  skipNameCharacters();
  return TokenKind::Number;
}

TokenKind Lexer::lexQuoted(TokenKind kind) {
  char quote = *cursor++;
  while (cursor != end && !isNewline(*cursor)) {
    if (skipContinuation())
      continue;
    char c = *cursor++;
    if (c == quote)
      return kind;
    if (c == '\\' && cursor != end)
      ++cursor;
  }
  return TokenKind::Invalid;
}

TokenKind Lexer::lexRawString() {
  StringRef rest = getRest();
  size_t open = rest.find('(');
  std::string closer = (")" + rest.slice(2, open) + "\"").str();
  size_t close = rest.find(closer, open);
  if (close == StringRef::npos) {
    cursor = end;
    return TokenKind::Invalid;
  }
  cursor += close + closer.size();
  return TokenKind::String;
}

/// Lexes a token whose kind does not determine its spelling. Consumes nothing
/// if there is none.
TokenKind Lexer::lexSpelledToken() {
  char c = *cursor;
  if (c == 'R' && peek(1) == '"')
    return lexRawString();
  if (llvm::isAlpha(c) || c == '_' || skipUnicodeLetter()) {
    skipNameCharacters();
    return TokenKind::Identifier;
  }
  if (llvm::isDigit(c) || (c == '.' && llvm::isDigit(peek(1))))
    return lexNumber();
  if (c == '"')
    return lexQuoted(TokenKind::String);
  if (c == '\'')
    return lexQuoted(TokenKind::Character);
  return TokenKind::Invalid;
}

TokenKind Lexer::lexPunctuator() {
#define TOKEN(name, description)
#define PUNCTUATOR(name, spelling)                                             \
  if (*cursor == (spelling)[0] && getRest().starts_with(spelling)) {           \
    cursor += sizeof(spelling) - 1;                                            \
    return TokenKind::name;                                                    \
  }
#include "ShaderDialect/Frontend/Lex/TokenKinds.def"
  cursor += std::max<size_t>(1, measureUTF8(getRest()));
  return TokenKind::Invalid;
}

Identifier Lexer::intern(StringRef spelling) {
  if (!isSpliced)
    return identifiers->get(spelling);
  llvm::SmallString<64> joined;
  while (!spelling.empty()) {
    size_t length = measureContinuation(spelling);
    if (length == 0)
      joined += spelling[length++];
    spelling = spelling.drop_front(length);
  }
  return identifiers->get(joined);
}

Token Lexer::lex() {
  Token token;
  token.startsLine = cursor == begin;
  skipTrivia(token);
  token.loc = getLoc();
  if (cursor == end) {
    token.startsLine = true;
    return token;
  }
  if (*cursor == '/' && peek(1) == '*') {
    cursor = end;
    token.kind = TokenKind::Invalid;
    token.text = identifiers->get("/*");
    return token;
  }

  const char *first = cursor;
  isSpliced = false;
  token.kind = lexSpelledToken();
  if (cursor == first) {
    token.kind = lexPunctuator();
    if (!token.is(TokenKind::Invalid))
      return token;
  }
  token.text = intern(StringRef(first, cursor - first));
  return token;
}

void Lexer::lexAll(std::vector<Token> &tokens) {
  for (Token token = lex(); !token.is(TokenKind::EndOfFile); token = lex())
    tokens.push_back(token);
}

SourceRange shader::frontend::getTokenRange(const SourceManager &sources,
                                            SourceLoc loc) {
  const SourceFile &file = sources.getFile(loc);
  IdentifierTable identifiers;
  Lexer lexer(file.text.substr(SourceRange{file.start, loc}.size()), loc,
              identifiers);
  return {loc, lexer.lex().loc == loc ? lexer.getLoc() : loc};
}
