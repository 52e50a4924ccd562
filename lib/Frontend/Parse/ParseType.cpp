// Parses types, and generic arguments.

#include "Parser.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace shader::frontend;

Expr *Parser::parseType() {
  NestingScope nesting(*this);
  Expr *type = parseSimpleType();
  while (token.is(TokenKind::Amp)) {
    nesting.deepen();
    SourceLoc loc = consume().loc;
    type = createOperator(loc, Operator::BitAnd, {type, parseSimpleType()});
  }
  return type;
}

/// Parses any type but a conjunction.
Expr *Parser::parseSimpleType() {
  NestingScope nesting(*this);
  SourceLoc loc = token.loc;
  Modifiers modifiers;
  parseModifiers(modifiers);
  if (modifiers.mask != 0) {
    auto *modified = create<ModifiedTypeExpr>(loc);
    modified->modifiers = modifiers.mask;
    modified->base = parseSimpleType();
    return modified;
  }

  for (Expr *type = parseTypeHead();; nesting.deepen()) {
    if (token.is(TokenKind::Less))
      type = parseGenericApp(type);
    else if (token.is(TokenKind::Dot) || token.is(TokenKind::ColonColon))
      type = parseMember(type);
    else if (token.is(TokenKind::LBracket))
      type = parseIndex(type);
    else if (token.is(TokenKind::Star))
      type = parsePointerSuffixes(type);
    else
      return type;
  }
}

Expr *Parser::parseTypeHead() {
  SourceLoc loc = token.loc;
  if (consumeIf(TokenKind::LParen)) {
    Expr *type = parseType();
    expect(TokenKind::RParen);
    return type;
  }
  if (consumeIf(Keyword::Expand)) {
    auto *expansion = create<ExpandExpr>(loc);
    expansion->pattern = parseType();
    return expansion;
  }
  if (consumeIf(Keyword::Each)) {
    auto *each = create<EachExpr>(loc);
    each->operand = parseSimpleType();
    return each;
  }
  if (consumeIf(Keyword::Unsigned)) {
    consumeIf("int");
    return createName(loc, "uint");
  }
  if (token.is(Keyword::FuncType))
    return parseFuncType();
  if (std::optional<Query> query = getQuery(getKeyword()))
    return parseQuery(*query);
  if (token.is(Keyword::Struct) || token.is(Keyword::Class) ||
      token.is(Keyword::Enum) ||
      (!token.is(TokenKind::Identifier) && !token.is(TokenKind::ColonColon)))
    failExpected("a type");
  bool isBranch = token.is(Keyword::PackBranch);
  Expr *name = parseName();
  if (!isBranch || !consumeIf(TokenKind::LParen))
    return name;
  auto *branch = create<CallExpr>(loc);
  branch->callee = name;
  do
    branch->args.push_back(parseType());
  while (consumeIf(TokenKind::Comma));
  expect(TokenKind::RParen);
  return branch;
}

Expr *Parser::parseFuncType() {
  auto *type = create<FuncTypeExpr>(consume().loc);
  expect(TokenKind::LParen);
  if (!token.is(TokenKind::RParen)) {
    do
      type->params.push_back(parseType());
    while (consumeIf(TokenKind::Comma));
  }
  expect(TokenKind::RParen);
  expect(TokenKind::Arrow);
  type->result = parseType();
  return type;
}

/// In a declarator the first suffix is the outermost array.
Expr *Parser::parseArraySuffixes(Expr *element) {
  if (!token.is(TokenKind::LBracket))
    return element;
  NestingScope nesting(*this);
  auto *array = cast<IndexExpr>(parseIndex(element));
  array->base = parseArraySuffixes(element);
  return array;
}

Expr *Parser::parsePointerSuffixes(Expr *pointee) {
  for (NestingScope nesting(*this); token.is(TokenKind::Star);
       nesting.deepen()) {
    auto *pointer = create<PointerTypeExpr>(consume().loc);
    pointer->base = pointee;
    pointee = pointer;
  }
  return pointee;
}

Expr *Parser::parseGenericApp(Expr *base) {
  consume();
  auto *application = create<GenericAppExpr>(base->loc);
  application->base = base;
  while (!token.is(TokenKind::Greater) &&
         !token.is(TokenKind::GreaterGreater)) {
    application->args.push_back(parseGenericArgument());
    if (!consumeIf(TokenKind::Comma))
      break;
  }
  expectCloseAngle();
  return application;
}

Expr *Parser::parseGenericArgument() {
  llvm::SaveAndRestore inside(inGenericArgs, true);
  return atTypeArgument() ? parseType() : parseExpr(Precedence::Conditional);
}
