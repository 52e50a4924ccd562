// Parses functions, constructors, subscripts and properties, skipping bodies.

#include "Parser.h"

#include "ShaderDialect/Frontend/Diagnostics/Parse.h"

#include "llvm/ADT/StringSwitch.h"

using namespace shader::frontend;

bool Parser::atOperatorName() const {
  if (!token.is(Keyword::Operator))
    return false;
  TokenKind kind = peek().kind;
  if (kind == TokenKind::LParen || kind == TokenKind::LBracket)
    return tokens.skip(position + 1) == position + 3;
  // `operator` can also be the name of a variable.
  if (kind == TokenKind::Equal || kind == TokenKind::Comma)
    return peek(2).is(TokenKind::LParen);
  return getPrecedence(kind) != Precedence::None ||
         llvm::is_contained({TokenKind::Bang, TokenKind::Tilde,
                             TokenKind::PlusPlus, TokenKind::MinusMinus},
                            kind);
}

StringRef Parser::parseOperatorName() {
  consume();
  if (token.is(TokenKind::LParen) || token.is(TokenKind::LBracket)) {
    StringRef name =
        token.is(TokenKind::LParen) ? "()" : StringRef(SubscriptDecl::declName);
    consumeGroup();
    return name;
  }
  if (token.is(TokenKind::Question) || token.is(TokenKind::Equal))
    fail(diag::invalidOperator, describeToken());
  return consume().getSpelling();
}

/// `result` is null for the `func` form.
Decl *Parser::parseFunction(const Prefix &prefix, Expr *result) {
  Token name = token;
  bool isOperator = atOperatorName();
  StringRef spelling =
      isOperator ? parseOperatorName() : expectName().text.str();
  if (isOperator && spelling == SubscriptDecl::declName)
    return parseSubscript(name, prefix, result);
  auto *function = createDecl<FuncDecl>(name, prefix);
  function->name = spelling;
  function->resultExpr = result;
  parseFunctionTail(function);
  return function;
}

Decl *Parser::parseConstructor(const Prefix &prefix) {
  auto *constructor = createDecl<ConstructorDecl>(consume(), prefix);
  parseFunctionTail(constructor);
  return constructor;
}

void Parser::parseFunctionTail(FunctionDecl *function) {
  parseOptionalGenerics(function);
  parseParams(function, function->params);
  if (consumeIf(Keyword::Throws))
    function->errorExpr = parseType();
  if (isa<FuncDecl>(function) && !function->resultExpr &&
      consumeIf(TokenKind::Arrow))
    function->resultExpr = parseDeclaredType(function->modifiers);
  if (!function->errorExpr && consumeIf(Keyword::Throws))
    function->errorExpr = parseType();
  parseSemantics(function->modifiers, function->semantic);
  parseWhereClauses(function);
  skipBody(function);
}

void Parser::skipBody(FunctionDecl *function) {
  if (consumeIf(TokenKind::Semicolon))
    return;
  if (!token.is(TokenKind::LBrace))
    return failExpected("'{' or ';'");
  function->deferredBody = ast.create<DeferredBody>(&tokens, position);
  consumeGroup();
}

/// `result` is null for the `__subscript` form.
Decl *Parser::parseSubscript(const Token &name, const Prefix &prefix,
                             Expr *result) {
  auto *subscript = createDecl<SubscriptDecl>(name, prefix);
  subscript->name = SubscriptDecl::declName;
  parseOptionalGenerics(subscript);
  parseParams(subscript, subscript->params);
  if (!result) {
    if (!consumeIf(TokenKind::Arrow) && !isFailing) {
      diags.report(name.loc, diag::subscriptWithoutType);
      stop();
    }
    result = parseDeclaredType(subscript->modifiers);
  }
  subscript->resultExpr = result;
  parseWhereClauses(subscript);
  if (name.is(Keyword::Operator))
    skipBody(addAccessor(subscript, name.loc, AccessorKind::Get));
  else
    parseAccessors(subscript);
  return subscript;
}

Decl *Parser::parseProperty(const Prefix &prefix) {
  consume();
  VarDecl header(token.loc);
  header.modifiers = prefix.modifiers;
  parseNameAndType(&header);
  if (header.name.empty())
    failExpected("a name");

  auto *property = createDecl<PropertyDecl>(
      {.loc = header.loc}, {header.modifiers, prefix.generics});
  property->name = header.name;
  property->resultExpr = header.typeExpr;
  parseAccessors(property);
  return property;
}

AccessorDecl *Parser::addAccessor(StorageDecl *storage, SourceLoc loc,
                                  AccessorKind kind) {
  static constexpr const char *accessorNames[] = {"get", "set", "ref"};
  auto *accessor = create<AccessorDecl>(loc);
  accessor->name = accessorNames[static_cast<unsigned>(kind)];
  accessor->accessorKind = kind;
  accessor->parent = storage;
  storage->accessors.push_back(accessor);
  return accessor;
}

void Parser::parseAccessors(StorageDecl *storage) {
  if (!consumeIf(TokenKind::Semicolon) && expect(TokenKind::LBrace)) {
    while (isBefore(TokenKind::RBrace)) {
      if (consumeIf(TokenKind::Semicolon))
        continue;
      Prefix prefix = parsePrefix();
      auto kind =
          llvm::StringSwitch<std::optional<AccessorKind>>(token.text.str())
              .Case("get", AccessorKind::Get)
              .Case("set", AccessorKind::Set)
              .Case("ref", AccessorKind::Ref)
              .Default(std::nullopt);
      if (!kind)
        return failExpected("'get', 'set' or 'ref'");
      AccessorDecl *accessor = addAccessor(storage, consume().loc, *kind);
      accessor->modifiers = prefix.modifiers;
      if (*kind == AccessorKind::Set && token.is(TokenKind::LParen) &&
          peek().is(TokenKind::Identifier) && peek(2).is(TokenKind::RParen)) {
        // `set(name)` leaves the type to the checker.
        consume();
        accessor->params.push_back(createDecl<ParamDecl>(expectName()));
        consume();
      } else if (token.is(TokenKind::LParen)) {
        parseParams(accessor, accessor->params);
      }
      skipBody(accessor);
    }
    expect(TokenKind::RBrace);
  }
  if (storage->accessors.empty())
    addAccessor(storage, storage->loc, AccessorKind::Get);
}
