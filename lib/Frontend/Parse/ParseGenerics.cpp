// Parses generic parameter lists, base lists and `where` clauses.

#include "Parser.h"

using namespace shader::frontend;

void Parser::parseGenericParam(Generics &generics) {
  auto consumeBeforeName = [&](Keyword keyword) {
    return peek().is(TokenKind::Identifier) && consumeIf(keyword);
  };
  bool isLet = consumeBeforeName(Keyword::Let);
  bool isPack = consumeBeforeName(Keyword::Each);
  Expr *valueType = nullptr;
  if (!isLet && !consumeBeforeName(Keyword::Typename)) {
    std::optional<unsigned> end = scanType(position);
    if (end && tokens[*end].is(TokenKind::Identifier))
      valueType = parseType();
  }

  auto *param = createDecl<GenericParamDecl>(expectName());
  param->isValue = isLet || valueType;
  param->isPack = isPack;
  param->typeExpr = valueType;
  generics.params.push_back(param);
  declare(param);
  if (consumeIf(TokenKind::Colon)) {
    if (isLet) {
      param->typeExpr = parseType();
    } else {
      auto *constraint = create<ConstraintDecl>(token.loc);
      constraint->subjectExpr = createName(param->loc, param->name);
      constraint->boundExpr = parseType();
      generics.constraints.push_back(constraint);
    }
  }
  if (consumeIf(TokenKind::Equal))
    param->defaultExpr = parseGenericArgument();
}

Generics *Parser::parseGenericParams() {
  auto *generics = ast.create<Generics>();
  expect(TokenKind::Less);
  while (isBefore(TokenKind::Greater)) {
    parseGenericParam(*generics);
    if (!consumeIf(TokenKind::Comma))
      break;
  }
  expectCloseAngle();
  return generics;
}

/// Gives `decl` the parameters after its name, and claims any from `__generic`.
void Parser::parseOptionalGenerics(Decl *decl) {
  if (token.is(TokenKind::Less) && !decl->generics)
    decl->generics = parseGenericParams();
  if (!decl->generics)
    return;
  for (GenericParamDecl *param : decl->generics->params)
    param->parent = decl;
  for (ConstraintDecl *constraint : decl->generics->constraints)
    constraint->parent = decl;
}

/// Parses `: A, B`. A list of bases has no `subject`.
void Parser::parseBounds(Decl *parent, const Decl *subject,
                         SmallVectorImpl<ConstraintDecl *> &constraints) {
  if (!consumeIf(TokenKind::Colon))
    return;
  do {
    auto *constraint = create<ConstraintDecl>(token.loc);
    constraint->parent = parent;
    if (subject)
      constraint->subjectExpr = createName(subject->loc, subject->name);
    constraint->boundExpr = parseType();
    constraints.push_back(constraint);
  } while (consumeIf(TokenKind::Comma));
}

/// Parses what follows one `where`.
void Parser::parseConstraint(Decl *parent,
                             SmallVectorImpl<ConstraintDecl *> &constraints) {
  bool isOptional = peek().is(TokenKind::Identifier) && consumeIf("optional");
  SourceLoc loc = token.loc;
  auto add = [&](ConstraintKind kind, Expr *subject, Expr *bound) {
    auto *constraint = create<ConstraintDecl>(loc);
    constraint->parent = parent;
    constraint->constraintKind = kind;
    constraint->isOptional = isOptional;
    constraint->subjectExpr = subject;
    constraint->boundExpr = bound;
    constraints.push_back(constraint);
  };
  auto parseParenthesizedType = [&] {
    expect(TokenKind::LParen);
    Expr *type = parseType();
    expect(TokenKind::RParen);
    return type;
  };

  if (peek().is(TokenKind::LParen) && consumeIf("nonempty"))
    return add(ConstraintKind::NonEmpty, parseParenthesizedType(), nullptr);
  Expr *left = parseType();
  if (consumeIf(TokenKind::EqualEqual)) {
    bool isCount = token.is(Keyword::CountOf) || isa<QueryExpr>(left);
    add(ConstraintKind::Equality, left,
        isCount ? parseExpr(Precedence::Shift) : parseType());
  } else if (token.is(TokenKind::LParen)) {
    Expr *source = parseParenthesizedType();
    add(consumeIf("implicit") ? ConstraintKind::ImplicitConversion
                              : ConstraintKind::Conversion,
        source, left);
  } else if (consumeIf(TokenKind::Colon)) {
    do
      add(ConstraintKind::Conformance, left, parseType());
    while (consumeIf(TokenKind::Comma));
  } else {
    failExpected("':', '==' or '('");
  }
}

void Parser::parseWhereClauses(Decl *decl) {
  if (token.is(Keyword::Where) && !decl->generics) {
    // A member may still constrain the parameters of its type.
    decl->generics = ast.create<Generics>();
  }
  while (consumeIf(Keyword::Where))
    parseConstraint(decl, decl->generics->constraints);
}
