// The precedence of each binary operator.

#include "ShaderDialect/Frontend/Lex/Precedence.h"

using namespace shader::frontend;

Precedence shader::frontend::getPrecedence(TokenKind kind) {
  switch (kind) {
  case TokenKind::Comma:
    return Precedence::Comma;
  case TokenKind::Equal:
  case TokenKind::PlusEqual:
  case TokenKind::MinusEqual:
  case TokenKind::StarEqual:
  case TokenKind::SlashEqual:
  case TokenKind::PercentEqual:
  case TokenKind::AmpEqual:
  case TokenKind::PipeEqual:
  case TokenKind::CaretEqual:
  case TokenKind::LessLessEqual:
  case TokenKind::GreaterGreaterEqual:
    return Precedence::Assignment;
  case TokenKind::Question:
    return Precedence::Conditional;
  case TokenKind::QuestionQuestion:
    return Precedence::Coalescing;
  case TokenKind::PipePipe:
    return Precedence::LogicalOr;
  case TokenKind::AmpAmp:
    return Precedence::LogicalAnd;
  case TokenKind::Pipe:
    return Precedence::BitOr;
  case TokenKind::Caret:
    return Precedence::BitXor;
  case TokenKind::Amp:
    return Precedence::BitAnd;
  case TokenKind::EqualEqual:
  case TokenKind::BangEqual:
    return Precedence::Equality;
  case TokenKind::Less:
  case TokenKind::LessEqual:
  case TokenKind::Greater:
  case TokenKind::GreaterEqual:
    return Precedence::Relational;
  case TokenKind::LessLess:
  case TokenKind::GreaterGreater:
    return Precedence::Shift;
  case TokenKind::Plus:
  case TokenKind::Minus:
    return Precedence::Additive;
  case TokenKind::Star:
  case TokenKind::Slash:
  case TokenKind::Percent:
    return Precedence::Multiplicative;
  default:
    return Precedence::None;
  }
}
