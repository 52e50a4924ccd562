// Parses the operands: names, literals, parentheses, lambdas and the keywords
// that look like calls.

#include "Parser.h"

#include "ShaderDialect/Frontend/Diagnostics/Parse.h"
#include "ShaderDialect/Frontend/Lex/Literals.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace shader::frontend;

std::optional<Query> shader::frontend::getQuery(Keyword keyword) {
  switch (keyword) {
  case Keyword::SizeOf:
    return Query::SizeOf;
  case Keyword::AlignOf:
    return Query::AlignOf;
  case Keyword::CountOf:
    return Query::CountOf;
  case Keyword::First:
    return Query::First;
  case Keyword::Last:
    return Query::Last;
  case Keyword::TrimFirst:
    return Query::TrimFirst;
  case Keyword::TrimLast:
    return Query::TrimLast;
  default:
    return std::nullopt;
  }
}

static std::optional<DerivativeMode> getDerivativeMode(Keyword keyword) {
  switch (keyword) {
  case Keyword::ForwardDiff:
    return DerivativeMode::Forward;
  case Keyword::BackwardDiff:
    return DerivativeMode::Backward;
  case Keyword::ValueAndBackwardDiff:
    return DerivativeMode::ValueAndBackward;
  case Keyword::Apply:
    return DerivativeMode::Apply;
  default:
    return std::nullopt;
  }
}

IntLiteralExpr *Parser::createInteger(SourceLoc loc, int64_t value,
                                      ScalarKind kind) {
  auto *literal = create<IntLiteralExpr>(loc);
  literal->value = value;
  literal->scalarKind = kind;
  return literal;
}

/// `minus` is the place of a sign just before the number, if there is one.
Expr *Parser::parseNumber(SourceLoc minus) {
  static constexpr ScalarKind kinds[] = {ScalarKind::Int32, ScalarKind::UInt32,
                                         ScalarKind::Int64, ScalarKind::UInt64,
                                         ScalarKind::Half,  ScalarKind::Float,
                                         ScalarKind::Double};
  Token spelling = consume();
  Number number = readNumber(spelling, diags, /*isNegated=*/bool(minus));
  ScalarKind kind = kinds[static_cast<unsigned>(number.type)];
  SourceLoc loc = minus ? minus : spelling.loc;
  if (number.isInteger())
    return createInteger(
        loc, wrapInteger(minus ? -number.integer : number.integer, kind), kind);
  auto *literal = create<FloatLiteralExpr>(loc);
  literal->value = minus ? -number.real : number.real;
  literal->scalarKind = kind;
  return literal;
}

StringRef Parser::parseStringValue() {
  std::string value;
  if (!token.is(TokenKind::String))
    failExpected("a string");
  while (token.is(TokenKind::String))
    value += readString(consume(), diags);
  return ast.save(value);
}

Expr *Parser::parsePrimary() {
  SourceLoc loc = token.loc;
  switch (token.kind) {
  case TokenKind::Identifier:
  case TokenKind::ColonColon:
    return parseWord();
  case TokenKind::Number:
    return parseNumber();
  case TokenKind::Character:
    return createInteger(loc, readCharacter(consume(), diags),
                         ScalarKind::UInt32);
  case TokenKind::String: {
    auto *literal = create<StringLiteralExpr>(loc);
    literal->value = parseStringValue();
    return literal;
  }
  case TokenKind::LParen:
    return tokens[tokens.skip(position)].is(TokenKind::FatArrow)
               ? parseLambda()
               : parseParenthesized();
  case TokenKind::LBrace: {
    auto *list = create<InitListExpr>(consume().loc);
    parseList(TokenKind::RBrace, list->args);
    return list;
  }
  default:
    failExpected("an expression");
    return create<ErrorExpr>(loc);
  }
}

Expr *Parser::parseName() {
  bool isGlobal = consumeIf(TokenKind::ColonColon);
  SourceLoc loc = token.loc;
  bool isOperator = atOperatorName() && classify(token) != NameClass::Value;
  NameExpr *name = createName(loc, isOperator ? parseOperatorName()
                                              : expectName().text.str());
  name->isGlobal = isGlobal;
  return name;
}

/// Parses an operand that starts with a name or a keyword.
Expr *Parser::parseWord() {
  switch (getKeyword()) {
  case Keyword::True:
  case Keyword::False: {
    Token word = consume();
    return createInteger(word.loc, word.is(Keyword::True), ScalarKind::Bool);
  }
  case Keyword::None:
    return create<NoneLiteralExpr>(consume().loc);
  case Keyword::NullPtr:
    return create<NullPtrLiteralExpr>(consume().loc);
  case Keyword::This:
    return create<ThisExpr>(consume().loc);
  case Keyword::Assembly:
    if (peek().is(TokenKind::LBrace))
      return parseAssembly();
    break;
  case Keyword::Unsupported:
    if ((peek().is(TokenKind::LBrace) || peek().is(TokenKind::Identifier)) &&
        classify(token) != NameClass::Value)
      fail(diag::unsupportedSyntax, token.text);
    break;
  default:
    if (std::optional<DerivativeMode> mode = getDerivativeMode(getKeyword());
        mode && !isRedeclared(token))
      return parseDifferentiate(*mode);
    if (std::optional<Query> query = getQuery(getKeyword());
        query && peek().is(TokenKind::LParen) && !isRedeclared(token))
      return parseQuery(*query);
  }

  Token first = token;
  Expr *name = parseName();
  if (!token.is(TokenKind::Less))
    return name;
  NameClass nameClass =
      first.is(TokenKind::Identifier) ? classify(first) : NameClass::Unknown;
  return nameClass == NameClass::Generic || atGenericArgs(nameClass)
             ? parseGenericApp(name)
             : name;
}

Expr *Parser::parseParenthesized() {
  SourceLoc loc = consume().loc;
  if (tokens.getLanguageVersion() < 2026)
    return parseEnclosed(TokenKind::RParen);
  auto *tuple = create<TupleExpr>(loc);
  parseList(TokenKind::RParen, tuple->args);
  return tuple->args.size() == 1 ? tuple->args.front() : tuple;
}

Expr *Parser::parseLambda() {
  NameScope scope(names);
  auto *lambda = create<LambdaExpr>(token.loc);
  parseParams(nullptr, lambda->params);
  expect(TokenKind::FatArrow);
  if (token.is(TokenKind::LBrace)) {
    lambda->body = parseBlock();
    return lambda;
  }
  auto *result = create<ReturnStmt>(token.loc);
  result->value = parseArgument();
  lambda->body = result;
  return lambda;
}

Expr *Parser::parseQuery(Query query) {
  auto *expr = create<QueryExpr>(consume().loc);
  expr->query = query;
  expect(TokenKind::LParen);
  llvm::SaveAndRestore outside(inGenericArgs, false);
  expr->operand = atTypeArgument() ? parseType() : parseArgument();
  if (query <= Query::AlignOf && consumeIf(TokenKind::Comma))
    expr->layoutExpr = parseType();
  expect(TokenKind::RParen);
  return expr;
}

Expr *Parser::parseDifferentiate(DerivativeMode mode) {
  auto *expr = create<DifferentiateExpr>(consume().loc);
  expr->mode = mode;
  expect(TokenKind::LParen);
  expr->operand = parseEnclosed(TokenKind::RParen);
  return expr;
}

/// Parses `__func_extension<T> fwd_diff(f<T>)(parameters) -> Result { ... }`.
Decl *Parser::parseFuncExtension(const Prefix &prefix) {
  auto *function = createDecl<FuncDecl>({.loc = consume().loc}, prefix);
  parseOptionalGenerics(function);
  if (std::optional<DerivativeMode> mode = getDerivativeMode(getKeyword()))
    function->extension = cast<DifferentiateExpr>(parseDifferentiate(*mode));
  else
    failExpected("'fwd_diff', 'bwd_diff' or '__apply'");
  parseFunctionTail(function);
  return function;
}
