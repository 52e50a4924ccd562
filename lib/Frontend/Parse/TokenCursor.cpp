// Matches brackets, consumes tokens and recovers from syntax errors.

#include "TokenCursor.h"

#include "ShaderDialect/Frontend/Diagnostics/Parse.h"
#include "ShaderDialect/Support/Limits.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/Twine.h"

#include <numeric>

using namespace shader::frontend;

TokenBuffer::TokenBuffer(PreprocessedFile preprocessed)
    : file(std::move(preprocessed)), groupEnds(file.tokens.size() - 1) {
  std::iota(groupEnds.begin(), groupEnds.end(), 0);
  // A stray parenthesis must not disturb the braces around it.
  llvm::SmallVector<uint32_t> braces, others;
  for (uint32_t index = 0; index != groupEnds.size(); ++index) {
    TokenKind kind = file.tokens[index].kind;
    if (kind == TokenKind::LBrace) {
      braces.push_back(index);
    } else if (kind == TokenKind::LParen || kind == TokenKind::LBracket) {
      others.push_back(index);
    } else if (kind == TokenKind::RBrace && !braces.empty()) {
      while (!others.empty() && others.back() > braces.back())
        others.pop_back();
      groupEnds[braces.pop_back_val()] = index;
    } else if ((kind == TokenKind::RParen || kind == TokenKind::RBracket) &&
               !others.empty() &&
               (braces.empty() || others.back() > braces.back())) {
      groupEnds[others.pop_back_val()] = index;
    }
  }
}

void TokenCursor::NestingScope::deepen() {
  if (++cursor.depth <= limits::nesting)
    return;
  cursor.fail(diag::nestedTooDeep, limits::nesting);
  cursor.diags.markAllLost();
  cursor.isAborted = true;
}

void TokenCursor::seek(unsigned index) {
  position = index;
  token = tokens[index];
}

Token TokenCursor::consume() {
  Token consumed = token;
  if (!token.is(TokenKind::EndOfFile))
    seek(position + 1);
  return consumed;
}

bool TokenCursor::consumeIf(TokenKind kind) {
  if (!token.is(kind))
    return false;
  consume();
  return true;
}

bool TokenCursor::consumeIf(Keyword keyword) {
  return token.is(keyword) && consumeIf(TokenKind::Identifier);
}

bool TokenCursor::consumeIf(llvm::StringRef word) {
  return token.text.str() == word && consumeIf(TokenKind::Identifier);
}

void TokenCursor::consumeGroup() {
  if (!token.is(TokenKind::LBrace) || tokens.skip(position) != position + 1) {
    seek(tokens.skip(position));
    return;
  }
  SourceLoc opener = token.loc;
  seek(UINT32_MAX / 2);
  fail(diag::unclosedBrace);
  diags.report(opener, diag::openedHere);
  isAborted = true;
}

std::string TokenCursor::describeToken() const {
  if (token.is(TokenKind::Identifier) || token.is(TokenKind::Number))
    return ("'" + token.text.str() + "'").str();
  return describe(token.kind).str();
}

void TokenCursor::stop() {
  isFailing = hasFailedBefore = true;
  token = {.loc = token.loc};
}

void TokenCursor::failExpected(llvm::StringRef what) {
  fail(diag::expected, what, describeToken());
}

bool TokenCursor::expect(TokenKind kind) {
  if (consumeIf(kind))
    return true;
  failExpected(describe(kind));
  return false;
}

Token TokenCursor::expectName() {
  Token name = token;
  return expect(TokenKind::Identifier) ? name : Token{.loc = name.loc};
}

void TokenCursor::expectSemicolon() {
  // At the end of a line it was merely forgotten, and nothing is lost.
  if (!token.is(TokenKind::Semicolon) && token.startsLine &&
      (token.is(TokenKind::Identifier) || token.is(TokenKind::RBrace)))
    diags.report(token.loc, diag::expected, "';'", describeToken());
  else
    expect(TokenKind::Semicolon);
}

void TokenCursor::expectCloseAngle() {
  switch (token.kind) {
  case TokenKind::GreaterGreater:
    token.kind = TokenKind::Greater;
    break;
  case TokenKind::GreaterEqual:
    token.kind = TokenKind::Equal;
    break;
  case TokenKind::GreaterGreaterEqual:
    token.kind = TokenKind::GreaterEqual;
    break;
  default:
    expect(TokenKind::Greater);
    return;
  }
  token.loc = token.loc + 1;
}

/// The index after the statement or declaration that failed.
unsigned TokenCursor::findResumption(unsigned start) const {
  unsigned index = start;
  while (!tokens[index].is(TokenKind::EndOfFile)) {
    TokenKind kind = tokens[index].kind;
    if (kind == TokenKind::RBrace && index >= position && index != start)
      break;
    index = tokens.skip(index);
    bool isEnd =
        kind == TokenKind::Semicolon || kind == TokenKind::RBrace ||
        (kind == TokenKind::LBrace && !tokens[index].is(TokenKind::RParen) &&
         !tokens[index].is(TokenKind::Comma));
    if (isEnd && index > position && !tokens[index].is(Keyword::Else))
      break;
  }
  return index;
}

/// Whether the name in a declaration can follow a token of this kind.
static bool precedesDeclaredName(TokenKind kind) {
  return llvm::is_contained({TokenKind::Identifier, TokenKind::Greater,
                             TokenKind::GreaterGreater, TokenKind::RBracket,
                             TokenKind::Star, TokenKind::Comma,
                             TokenKind::LBrace, TokenKind::Invalid},
                            kind);
}

void TokenCursor::markBroken(unsigned start, unsigned end) {
  if (diags.getErrorCount() > limits::errors)
    return;
  for (unsigned index = start; index < end; ++index) {
    const Token &broken = tokens[index];
    diags.markBroken(broken.loc);
    if (broken.is(TokenKind::Identifier) && index != start &&
        precedesDeclaredName(tokens[index - 1].kind))
      diags.markLost(broken.text.str());
  }
}

void TokenCursor::recover(unsigned start) {
  if (!isFailing)
    return;
  if (isAborted || tokens[position].is(TokenKind::EndOfFile)) {
    // Each enclosing list comes here in turn.
    markBroken(start,
               brokenTail.value_or(std::min(position + 1, tokens.size())));
    brokenTail = start;
    return;
  }
  unsigned next = findResumption(start);
  markBroken(start, next);
  isFailing = false;
  seek(next);
}
