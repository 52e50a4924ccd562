// Settles the grammar's ambiguities by scanning ahead, without building nodes.

#include "Parser.h"

#include "ShaderDialect/Support/Limits.h"
#include "llvm/ADT/StringExtras.h"

using namespace shader::frontend;

static bool isOneOf(const Token &token,
                    std::initializer_list<TokenKind> kinds) {
  return llvm::is_contained(kinds, token.kind);
}

static bool isScopeOperator(const Token &token) {
  return isOneOf(token, {TokenKind::Dot, TokenKind::ColonColon});
}

/// Whether the token is a name. `is` and `as` are operators before a type.
bool Parser::isNameAt(unsigned index) const {
  const Token &word = tokens[index];
  if (!word.is(Keyword::Is) && !word.is(Keyword::As))
    return word.is(TokenKind::Identifier);
  const Token &next = tokens[index + 1];
  return next.is(Keyword::Is) || next.is(Keyword::As) ||
         !isOneOf(next, {TokenKind::Identifier, TokenKind::ColonColon});
}

/// Whether the program has its own meaning for a word that is not reserved.
bool Parser::isRedeclared(const Token &word) const {
  return classify(word) != NameClass::Unknown;
}

/// Modifiers are not reserved: `out` and `sample` are common variable names.
bool Parser::isModifierAt(unsigned index) const {
  uint64_t mask = getModifierMask(tokens[index].text.getKeyword());
  if (!(mask & roleModifiers))
    return mask != 0 &&
           (isNameAt(index + 1) || tokens[index + 1].is(TokenKind::ColonColon));
  // `line` and `payload` also name types, so these need both a type and a name
  // after them, except where an alias is defined.
  if (!isNameAt(index + 1))
    return false;
  unsigned end = index + 2;
  if (tokens[end].is(TokenKind::Less))
    end = scanGenericArgs(end).value_or(end);
  while (tokens[end].is(TokenKind::LBracket))
    end = tokens.skip(end);
  return tokens[end].is(TokenKind::Identifier) ||
         isScopeOperator(tokens[end]) ||
         (index != 0 && tokens[index - 1].is(TokenKind::Equal));
}

/// Whether the token is `try`, `no_diff`, `expand` or `each` with an operand.
bool Parser::isPrefixKeywordAt(unsigned index) const {
  const Token &word = tokens[index], &next = tokens[index + 1];
  if (word.is(Keyword::Try))
    return true;
  if (word.is(Keyword::NoDiff))
    return isNameAt(index + 1) || !isRedeclared(word);
  if (!word.is(Keyword::Expand) && !word.is(Keyword::Each))
    return false;
  return isNameAt(index + 1) ||
         (next.is(TokenKind::LParen) && !isRedeclared(word));
}

/// The index after the `>` that could close the `<` at `index`. Where a `>>`
/// closes it and an enclosing list, that is the index of the `>>`.
std::optional<unsigned> Parser::scanGenericArgs(unsigned index) const {
  for (unsigned open = 0; open <= limits::nesting; index = tokens.skip(index)) {
    switch (tokens[index].kind) {
    case TokenKind::Less:
      ++open;
      break;
    case TokenKind::GreaterGreater:
      if (--open == 0)
        return inGenericArgs ? std::optional(index) : std::nullopt;
      [[fallthrough]];
    case TokenKind::Greater:
      if (--open == 0)
        return index + 1;
      break;
    case TokenKind::EndOfFile:
    case TokenKind::Semicolon:
    case TokenKind::LBrace:
    case TokenKind::RBrace:
    case TokenKind::RParen:
    case TokenKind::RBracket:
    case TokenKind::AmpAmp:
    case TokenKind::PipePipe:
    case TokenKind::Question:
    case TokenKind::Colon:
    case TokenKind::Equal:
      return std::nullopt;
    default:
      break;
    }
  }
  return std::nullopt;
}

/// The index after what could be a type starting at `index`.
std::optional<unsigned> Parser::scanType(unsigned index) const {
  while (isModifierAt(index) ||
         (tokens[index].is(Keyword::Each) && isPrefixKeywordAt(index)) ||
         (tokens[index].is(Keyword::Unsigned) && isNameAt(index + 1) &&
          tokens[index + 1].text.str() == "int"))
    ++index;
  index += tokens[index].is(TokenKind::ColonColon);
  if (!tokens[index].is(TokenKind::Identifier))
    return std::nullopt;
  Keyword head = tokens[index++].text.getKeyword();
  if (getQuery(head) >= Query::First || head == Keyword::PackBranch)
    index = tokens.skip(index);
  while (true) {
    if (tokens[index].is(TokenKind::Less)) {
      std::optional<unsigned> end = scanGenericArgs(index);
      if (!end)
        return std::nullopt;
      index = *end;
    } else if (isScopeOperator(tokens[index]) &&
               tokens[index + 1].is(TokenKind::Identifier)) {
      index += 2;
    } else if (isOneOf(tokens[index], {TokenKind::LBracket, TokenKind::Star})) {
      index = tokens.skip(index);
    } else {
      return index;
    }
  }
}

bool Parser::atKeywordDecl() const {
  const Token &next = peek();
  switch (getKeyword()) {
  case Keyword::Struct:
  case Keyword::Class:
  case Keyword::Enum:
  case Keyword::Extension:
  case Keyword::CBuffer:
    return isOneOf(next,
                   {TokenKind::Identifier, TokenKind::LBrace, TokenKind::Less,
                    TokenKind::Colon, TokenKind::ColonColon}) ||
           (token.is(Keyword::Struct) && next.is(TokenKind::LBracket));
  case Keyword::Import:
  case Keyword::Include:
  case Keyword::Module:
  case Keyword::Implementing:
    return isOneOf(
        next, {TokenKind::Identifier, TokenKind::String, TokenKind::Semicolon});
  case Keyword::Interface:
  case Keyword::Namespace:
  case Keyword::Typedef:
  case Keyword::TypeAlias:
  case Keyword::AssociatedType:
  case Keyword::TypeParam:
  case Keyword::Func:
  case Keyword::Var:
  case Keyword::Let:
  case Keyword::Property:
  case Keyword::Using:
    return isNameAt(position + 1) || next.is(TokenKind::ColonColon);
  case Keyword::FuncExtension:
    return true;
  default:
    return false;
  }
}

bool Parser::atLocalDecl() const {
  if (atKeywordDecl() || token.is(Keyword::Generic) ||
      (token.is(Keyword::FuncType) && peek().is(TokenKind::LParen)))
    return true;
  if (isModifierAt(position) && !token.is(Keyword::NoDiff))
    return true;
  if (token.is(Keyword::Try) ||
      (token.is(Keyword::Expand) && isPrefixKeywordAt(position)))
    return false;
  std::optional<unsigned> end = scanType(position);
  if (!end)
    return false;
  // `A & B x;` declares an existential.
  while (tokens[*end].is(TokenKind::Amp))
    if (end = scanType(*end + 1); !end)
      return false;
  if (!isNameAt(*end))
    return false;
  // `a * b;` and `a < b > c;` are expressions if `a` is a value.
  return tokens[*end - 1].is(TokenKind::Identifier) ||
         classify(token) != NameClass::Value;
}

/// Whether the `<` at the cursor opens generic arguments.
bool Parser::atGenericArgs(NameClass base) const {
  if (base == NameClass::Value)
    return false;
  std::optional<unsigned> end = scanGenericArgs(position);
  if (!end)
    return false;
  return base == NameClass::Type || base == NameClass::Generic ||
         isOneOf(tokens[*end],
                 {TokenKind::LParen, TokenKind::RParen, TokenKind::LBracket,
                  TokenKind::RBracket, TokenKind::RBrace, TokenKind::Dot,
                  TokenKind::ColonColon, TokenKind::Colon, TokenKind::Comma,
                  TokenKind::Semicolon, TokenKind::Question,
                  TokenKind::EqualEqual, TokenKind::BangEqual,
                  TokenKind::Greater, TokenKind::GreaterGreater,
                  TokenKind::EndOfFile});
}

/// Whether a generic argument or a query's operand needs the grammar of types.
bool Parser::atTypeArgument() const {
  if (token.is(Keyword::FuncType) || token.is(Keyword::Unsigned) ||
      isModifierAt(position))
    return true;
  std::optional<unsigned> end = scanType(position);
  return end && tokens[*end - 1].is(TokenKind::Star) &&
         isOneOf(tokens[*end], {TokenKind::Comma, TokenKind::RParen,
                                TokenKind::Greater, TokenKind::GreaterGreater});
}

/// What the tokens from `index` to `end` name, if they are like `A.B::C`.
NameClass Parser::classifyPath(unsigned index, unsigned end) const {
  if (names.count(tokens[index].text.str()))
    return NameClass::Unknown;
  SmallVector<StringRef> path;
  for (; index < end; index += 2) {
    if (!tokens[index].is(TokenKind::Identifier) ||
        (index + 1 != end && !isScopeOperator(tokens[index + 1])))
      return NameClass::Unknown;
    path.push_back(tokens[index].text.str());
  }
  return classifyOuter(ast.save(llvm::join(path, ".")));
}

/// Whether the `(` at the cursor opens a cast.
bool Parser::atCast() const {
  unsigned close = tokens.skip(position) - 1;
  if (scanType(position + 1) != close)
    return false;
  const Token &last = tokens[close - 1], &next = tokens[close + 1];
  if (isNameAt(close + 1) ||
      isOneOf(next, {TokenKind::Number, TokenKind::String, TokenKind::Character,
                     TokenKind::Bang, TokenKind::Tilde, TokenKind::LBrace}))
    return true;
  if (!isOneOf(next, {TokenKind::LParen, TokenKind::Plus, TokenKind::Minus,
                      TokenKind::PlusPlus, TokenKind::MinusMinus,
                      TokenKind::Star, TokenKind::Amp, TokenKind::ColonColon}))
    return false;

  // What follows could continue an expression, so the names must decide.
  if (last.is(TokenKind::Star) || peek().is(Keyword::Unsigned))
    return true;
  NameClass head = classify(peek());
  if (head == NameClass::Value || head == NameClass::Function ||
      isPrefixKeywordAt(position + 1))
    return false;
  if (close == position + 2)
    return head == NameClass::Type ||
           (head == NameClass::Unknown && next.is(TokenKind::LParen));
  if (NameClass member = classifyPath(position + 1, close);
      member != NameClass::Unknown)
    return member == NameClass::Type;
  // Otherwise `(T.A)(x)` is a cast, but in `(T.N) - 1` and `(S.table[0]) - 1`
  // the member is taken to be a value.
  bool isQualified = isScopeOperator(peek(2)) || last.is(TokenKind::Identifier);
  return !isQualified || next.is(TokenKind::LParen) ||
         last.text.str() == "Differential";
}
