// Parses variables and parameters, in C's form and in the `name : type` form.

#include "Parser.h"

#include "ShaderDialect/Frontend/Diagnostics/Parse.h"
#include "ShaderDialect/Frontend/Lex/Literals.h"

using namespace shader::frontend;

/// Parses the type of a declaration, whose modifiers are the declaration's.
Expr *Parser::parseDeclaredType(Modifiers &modifiers) {
  parseModifiers(modifiers);
  if (token.is(Keyword::Unsupported) && peek().is(TokenKind::Identifier) &&
      (peek(2).is(TokenKind::Identifier) ||
       classify(token) == NameClass::Unknown))
    fail(diag::unsupportedSyntax, token.text);
  Expr *type = parseType();
  parseModifiers(modifiers);
  return type;
}

Token Parser::expectVariableName() {
  if (atOperatorName())
    fail(diag::operatorNotFunction);
  return expectName();
}

/// Parses the semantics and the initial value.
void Parser::parseVariableTail(VarDeclBase *variable) {
  auto *field = dyn_cast<VarDecl>(variable);
  if (field && peek().is(TokenKind::Number) && consumeIf(TokenKind::Colon))
    field->bitWidth =
        std::min<uint64_t>(readNumber(consume(), diags).integer, UINT32_MAX);
  parseSemantics(variable->modifiers, variable->semantic);
  declare(variable);
  if (consumeIf(TokenKind::Equal))
    variable->init = parseArgument();
}

/// After a comma, the type of the next declarator; else null. As in C, a `*`
/// belongs to one declarator only.
Expr *Parser::parseNextDeclaratorType(Expr *first) {
  if (!consumeIf(TokenKind::Comma))
    return nullptr;
  while (auto *pointer = dyn_cast<PointerTypeExpr>(first))
    first = pointer->base;
  return parsePointerSuffixes(first);
}

Parser::DeclList Parser::parseDeclarators(Place place, Prefix &prefix,
                                          Expr *first) {
  bool isFunction =
      atOperatorName() ||
      (token.is(TokenKind::Identifier) &&
       (peek().is(TokenKind::LParen) || peek().is(TokenKind::Less)));
  if (isFunction && place == Place::Local)
    fail(atOperatorName() ? diag::operatorNotFunction : diag::nestedFunction);
  else if (isFunction)
    return {parseFunction(prefix, first)};

  DeclList decls;
  for (Expr *type = first; type; type = parseNextDeclaratorType(first)) {
    auto *variable = createDecl<VarDecl>(expectVariableName(), prefix);
    variable->typeExpr = parseArraySuffixes(type);
    parseVariableTail(variable);
    decls.push_back(variable);
  }
  expectSemicolon();
  return decls;
}

Parser::DeclList Parser::parseInferredVariables(const Prefix &prefix) {
  bool isLet = consume().is(Keyword::Let);
  DeclList decls;
  do {
    auto *variable = createDecl<VarDecl>(expectVariableName(), prefix);
    variable->isLet = isLet;
    if (consumeIf(TokenKind::Colon))
      variable->typeExpr = parseDeclaredType(variable->modifiers);
    parseVariableTail(variable);
    decls.push_back(variable);
  } while (consumeIf(TokenKind::Comma));
  expectSemicolon();
  return decls;
}

/// Parses `name : type`, `type name` or a bare `type`.
void Parser::parseNameAndType(VarDeclBase *variable) {
  auto parseName = [&] {
    variable->loc = token.loc;
    variable->name = expectVariableName().text.str();
  };
  if (token.is(TokenKind::Identifier) && peek().is(TokenKind::Colon)) {
    parseName();
    consume();
    variable->typeExpr = parseDeclaredType(variable->modifiers);
    return;
  }
  Expr *type = parseDeclaredType(variable->modifiers);
  if (token.is(TokenKind::Identifier))
    parseName();
  variable->typeExpr = parseArraySuffixes(type);
}

void Parser::parseParams(Decl *parent, SmallVectorImpl<ParamDecl *> &params) {
  expect(TokenKind::LParen);
  if (peek().is(TokenKind::RParen))
    consumeIf("void");
  while (isBefore(TokenKind::RParen)) {
    Prefix prefix = parsePrefix();
    auto *param = create<ParamDecl>(token.loc);
    param->parent = parent;
    param->modifiers = prefix.modifiers;
    parseNameAndType(param);
    parseVariableTail(param);
    params.push_back(param);
    if (!consumeIf(TokenKind::Comma))
      break;
  }
  expect(TokenKind::RParen);
}
