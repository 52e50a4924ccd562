// Parses operators: infix by precedence climbing, prefix and postfix.

#include "Parser.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace shader::frontend;

/// The operator of a binary expression or a compound assignment.
static std::optional<Operator> getBinaryOperator(TokenKind kind) {
  switch (kind) {
  case TokenKind::Plus:
  case TokenKind::PlusEqual:
    return Operator::Add;
  case TokenKind::Minus:
  case TokenKind::MinusEqual:
    return Operator::Subtract;
  case TokenKind::Star:
  case TokenKind::StarEqual:
    return Operator::Multiply;
  case TokenKind::Slash:
  case TokenKind::SlashEqual:
    return Operator::Divide;
  case TokenKind::Percent:
  case TokenKind::PercentEqual:
    return Operator::Remainder;
  case TokenKind::Amp:
  case TokenKind::AmpEqual:
    return Operator::BitAnd;
  case TokenKind::Pipe:
  case TokenKind::PipeEqual:
    return Operator::BitOr;
  case TokenKind::Caret:
  case TokenKind::CaretEqual:
    return Operator::BitXor;
  case TokenKind::LessLess:
  case TokenKind::LessLessEqual:
    return Operator::ShiftLeft;
  case TokenKind::GreaterGreater:
  case TokenKind::GreaterGreaterEqual:
    return Operator::ShiftRight;
  case TokenKind::EqualEqual:
    return Operator::Equal;
  case TokenKind::BangEqual:
    return Operator::NotEqual;
  case TokenKind::Less:
    return Operator::Less;
  case TokenKind::LessEqual:
    return Operator::LessEqual;
  case TokenKind::Greater:
    return Operator::Greater;
  case TokenKind::GreaterEqual:
    return Operator::GreaterEqual;
  case TokenKind::AmpAmp:
    return Operator::LogicalAnd;
  case TokenKind::PipePipe:
    return Operator::LogicalOr;
  case TokenKind::QuestionQuestion:
    return Operator::Coalesce;
  case TokenKind::Comma:
    return Operator::Comma;
  default:
    return std::nullopt;
  }
}

static std::optional<Operator> getPrefixOperator(TokenKind kind) {
  switch (kind) {
  case TokenKind::Plus:
    return Operator::Plus;
  case TokenKind::Minus:
    return Operator::Negate;
  case TokenKind::Bang:
    return Operator::LogicalNot;
  case TokenKind::Tilde:
    return Operator::BitNot;
  case TokenKind::Star:
    return Operator::Dereference;
  case TokenKind::Amp:
    return Operator::AddressOf;
  case TokenKind::PlusPlus:
    return Operator::PreIncrement;
  case TokenKind::MinusMinus:
    return Operator::PreDecrement;
  default:
    return std::nullopt;
  }
}

Expr *Parser::parseEnclosed(TokenKind closer) {
  llvm::SaveAndRestore outside(inGenericArgs, false);
  Expr *expr = parseExpr();
  expect(closer);
  return expr;
}

/// Parses arguments up to and including `closer`. A final comma is allowed.
void Parser::parseList(TokenKind closer, ExprList &items) {
  llvm::SaveAndRestore outside(inGenericArgs, false);
  while (isBefore(closer)) {
    items.push_back(parseArgument());
    if (!consumeIf(TokenKind::Comma))
      break;
  }
  expect(closer);
}

Precedence Parser::getInfixPrecedence() const {
  if (token.is(Keyword::Is) || token.is(Keyword::As))
    return Precedence::Relational;
  if (inGenericArgs && token.getSpelling().starts_with(">"))
    return Precedence::None;
  return getPrecedence(token.kind);
}

Expr *Parser::parseExpr(Precedence minimum) {
  NestingScope nesting(*this);
  Expr *expr = parseUnary();
  // Each link of a chain makes the tree one level deeper.
  for (; getInfixPrecedence() >= minimum; nesting.deepen())
    expr = parseInfix(expr, getInfixPrecedence());
  return expr;
}

Expr *Parser::parseInfix(Expr *lhs, Precedence precedence) {
  Token op = consume();
  if (op.is(TokenKind::Identifier)) {
    auto *test = create<TypeTestExpr>(op.loc);
    test->isCast = op.is(Keyword::As);
    test->operand = lhs;
    test->targetExpr = parseType();
    return test;
  }
  if (precedence == Precedence::Conditional) {
    auto *conditional = create<ConditionalExpr>(op.loc);
    conditional->condition = lhs;
    conditional->thenValue = parseEnclosed(TokenKind::Colon);
    conditional->elseValue = parseArgument();
    return conditional;
  }
  if (precedence == Precedence::Assignment) {
    auto *assignment = create<AssignExpr>(op.loc);
    assignment->op = getBinaryOperator(op.kind);
    assignment->target = lhs;
    assignment->value = parseArgument();
    return assignment;
  }
  bool groupsRight = precedence == Precedence::Coalescing;
  Expr *rhs = parseExpr(groupsRight ? precedence : getTighter(precedence));
  return createOperator(op.loc, *getBinaryOperator(op.kind), {lhs, rhs});
}

Expr *Parser::parseUnary() {
  SourceLoc loc = token.loc;
  if (std::optional<Operator> op = getPrefixOperator(token.kind)) {
    consume();
    if (op == Operator::Negate && token.is(TokenKind::Number) &&
        !peek().is(TokenKind::Dot))
      return parseNumber(loc);
    return createOperator(loc, *op, parseExpr(Precedence::Prefix));
  }
  if (token.is(TokenKind::LParen) && atCast()) {
    consume();
    auto *castExpr = create<CastExpr>(loc);
    castExpr->typeExpr = parseType();
    expect(TokenKind::RParen);
    castExpr->operand = parseExpr(Precedence::Prefix);
    return castExpr;
  }
  if (token.is(TokenKind::Identifier) && isPrefixKeywordAt(position))
    return parsePrefixKeyword();
  return parsePostfix(parsePrimary());
}

Expr *Parser::parsePrefixKeyword() {
  Token keyword = consume();
  auto wrap = [&](auto *expr) -> Expr * {
    expr->operand = parseExpr(Precedence::Prefix);
    return expr;
  };
  if (keyword.is(Keyword::Try))
    return wrap(create<TryExpr>(keyword.loc));
  if (keyword.is(Keyword::NoDiff))
    return wrap(create<NoDiffExpr>(keyword.loc));
  if (keyword.is(Keyword::Each))
    return wrap(create<EachExpr>(keyword.loc));
  auto *expansion = create<ExpandExpr>(keyword.loc);
  expansion->pattern = inGenericArgs ? parseGenericArgument() : parseArgument();
  return expansion;
}

Expr *Parser::parseMember(Expr *base) {
  Token op = consume();
  auto *member = create<MemberExpr>(token.loc);
  member->isScoped = op.is(TokenKind::ColonColon);
  member->base = op.is(TokenKind::Arrow)
                     ? createOperator(op.loc, Operator::Dereference, base)
                     : base;
  member->name =
      atOperatorName() ? parseOperatorName() : expectName().text.str();
  return member;
}

Expr *Parser::parseIndex(Expr *base) {
  auto *index = create<IndexExpr>(consume().loc);
  index->base = base;
  parseList(TokenKind::RBracket, index->args);
  return index;
}

Expr *Parser::parsePostfix(Expr *base) {
  for (NestingScope nesting(*this);; nesting.deepen()) {
    switch (token.kind) {
    case TokenKind::LParen: {
      consume();
      auto *call = create<CallExpr>(base->loc);
      call->callee = base;
      parseList(TokenKind::RParen, call->args);
      base = call;
      break;
    }
    case TokenKind::LBracket:
      base = parseIndex(base);
      break;
    case TokenKind::Dot:
    case TokenKind::ColonColon:
    case TokenKind::Arrow:
      base = parseMember(base);
      if (token.is(TokenKind::Less) && atGenericArgs(NameClass::Unknown))
        base = parseGenericApp(base);
      break;
    case TokenKind::PlusPlus:
      base = createOperator(consume().loc, Operator::PostIncrement, base);
      break;
    case TokenKind::MinusMinus:
      base = createOperator(consume().loc, Operator::PostDecrement, base);
      break;
    default:
      return base;
    }
  }
}
