// Evaluates the conditions of `#if` and `#elif` in 64-bit signed arithmetic.

#include "Directive.h"

#include "ShaderDialect/Frontend/Diagnostics/Preprocessor.h"
#include "ShaderDialect/Frontend/Lex/Literals.h"
#include "ShaderDialect/Frontend/Lex/Precedence.h"
#include "ShaderDialect/Support/Limits.h"

#include "llvm/ADT/APInt.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace shader::frontend;

namespace {
class Evaluator {
public:
  explicit Evaluator(Directive &line) : line(line) {}
  int64_t evaluate(Precedence minimum);

private:
  int64_t evaluateIf(bool isNeeded, Precedence minimum);
  int64_t evaluateOperand();
  int64_t evaluateName(const Token &name);
  int64_t divide(const Token &op, int64_t lhs, int64_t rhs);
  int64_t apply(const Token &op, int64_t lhs, int64_t rhs);

  Directive &line;
  unsigned depth = 0;
  /// False in the operand that `&&`, `||` or `?:` does not need.
  bool isLive = true;
};
} // namespace

int64_t Evaluator::evaluateName(const Token &name) {
  if (name.text.str() == "true" || name.text.str() == "false")
    return name.text.str() == "true";
  if (isLive)
    line.diags.report(name.loc, diag::undefinedInCondition, name.text);
  return 0;
}

int64_t Evaluator::evaluateOperand() {
  if (line.consumeIf(TokenKind::LParen)) {
    int64_t value = evaluate(Precedence::Conditional);
    line.expect(TokenKind::RParen);
    return value;
  }
  if (line.consumeIf(TokenKind::Bang))
    return evaluate(Precedence::Prefix) == 0;
  if (line.consumeIf(TokenKind::Tilde))
    return ~evaluate(Precedence::Prefix);
  if (line.consumeIf(TokenKind::Minus))
    return -static_cast<uint64_t>(evaluate(Precedence::Prefix));
  if (line.consumeIf(TokenKind::Plus))
    return evaluate(Precedence::Prefix);
  if (line.peek().is(TokenKind::Identifier))
    return evaluateName(line.consume());
  if (line.peek().is(TokenKind::Character))
    return readCharacter(line.consume(), line.diags);
  if (line.peek().is(TokenKind::Number)) {
    Number number = readNumber(line.peek(), line.diags);
    if (number.isInteger()) {
      line.consume();
      return number.integer;
    }
  }
  line.reportExpected("an integer");
  return 0;
}

int64_t Evaluator::divide(const Token &op, int64_t lhs, int64_t rhs) {
  if (rhs == 0) {
    if (isLive && !line.hasError)
      line.diags.report(op.loc, diag::conditionDividesByZero);
    return 0;
  }
  llvm::APInt dividend(64, lhs), divisor(64, rhs);
  return (op.is(TokenKind::Slash) ? dividend.sdiv(divisor)
                                  : dividend.srem(divisor))
      .getSExtValue();
}

int64_t Evaluator::apply(const Token &op, int64_t lhs, int64_t rhs) {
  // Unsigned arithmetic wraps where signed arithmetic is undefined.
  auto bits = static_cast<uint64_t>(lhs);
  switch (op.kind) {
  case TokenKind::Plus:
    return bits + rhs;
  case TokenKind::Minus:
    return bits - rhs;
  case TokenKind::Star:
    return bits * rhs;
  case TokenKind::LessLess:
    return bits << (rhs & 63);
  case TokenKind::GreaterGreater:
    return lhs >> (rhs & 63);
  case TokenKind::Less:
    return lhs < rhs;
  case TokenKind::LessEqual:
    return lhs <= rhs;
  case TokenKind::Greater:
    return lhs > rhs;
  case TokenKind::GreaterEqual:
    return lhs >= rhs;
  case TokenKind::EqualEqual:
    return lhs == rhs;
  case TokenKind::BangEqual:
    return lhs != rhs;
  case TokenKind::Amp:
    return lhs & rhs;
  case TokenKind::Caret:
    return lhs ^ rhs;
  case TokenKind::Pipe:
    return lhs | rhs;
  case TokenKind::AmpAmp:
    return lhs && rhs;
  case TokenKind::PipePipe:
    return lhs || rhs;
  default:
    return divide(op, lhs, rhs);
  }
}

int64_t Evaluator::evaluateIf(bool isNeeded, Precedence minimum) {
  llvm::SaveAndRestore live(isLive, isLive && isNeeded);
  return evaluate(minimum);
}

int64_t Evaluator::evaluate(Precedence minimum) {
  llvm::SaveAndRestore nested(depth, depth + 1);
  if (depth > shader::limits::nesting && !std::exchange(line.hasError, true))
    line.diags.report(line.peek().loc, diag::conditionTooDeep,
                      shader::limits::nesting);
  if (line.hasError)
    return 0;

  int64_t value = evaluateOperand();
  while (!line.hasError && getPrecedence(line.peek().kind) >= minimum &&
         !line.peek().is(TokenKind::QuestionQuestion)) {
    Token op = line.consume();
    if (op.is(TokenKind::Question)) {
      int64_t whenTrue = evaluateIf(value != 0, Precedence::Conditional);
      line.expect(TokenKind::Colon);
      int64_t whenFalse = evaluateIf(value == 0, Precedence::Conditional);
      value = value ? whenTrue : whenFalse;
      continue;
    }
    bool isDecided = op.is(value ? TokenKind::PipePipe : TokenKind::AmpAmp);
    value = apply(op, value,
                  evaluateIf(!isDecided, getTighter(getPrecedence(op.kind))));
  }
  return value;
}

/// Expands macros, and replaces `defined(NAME)` and `__has_feature(NAME)`,
/// whose operands must not be expanded, with their values.
static std::vector<Token> expandCondition(Directive &line, MacroTable &macros) {
  auto source = [&] { return line.consume(); };
  MacroExpander expander(macros, source);
  std::vector<Token> result;
  for (Token token = expander.next(); !token.is(TokenKind::EndOfFile);
       token = expander.next()) {
    bool isDefined = token.text.str() == "defined";
    if (isDefined || token.text.str() == "__has_feature") {
      Token name = expander.nextUnexpanded();
      bool hasParentheses = name.is(TokenKind::LParen);
      if (hasParentheses)
        name = expander.nextUnexpanded();
      if (!name.is(TokenKind::Identifier))
        line.reportExpected("a name");
      else if (hasParentheses &&
               !expander.nextUnexpanded().is(TokenKind::RParen))
        line.reportExpected("')'");
      token.kind = TokenKind::Number;
      token.text = macros.context.identifiers.get(
          isDefined && name.text && macros.use(name) ? "1" : "0");
    }
    result.push_back(token);
  }
  return result;
}

bool shader::frontend::evaluateCondition(Directive &directive,
                                         MacroTable &macros) {
  Directive line(directive.name, expandCondition(directive, macros),
                 directive.end, directive.diags);
  line.hasError = directive.hasError || macros.isAborted;
  int64_t value = Evaluator(line).evaluate(Precedence::Conditional);
  line.expectEnd();
  return value != 0 && !line.hasError;
}
