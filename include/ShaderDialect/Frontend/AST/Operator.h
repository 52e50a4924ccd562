// The operators of the language.

#ifndef SHADERDIALECT_FRONTEND_AST_OPERATOR_H
#define SHADERDIALECT_FRONTEND_AST_OPERATOR_H

#include "ShaderDialect/Support/IntegerOperators.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>

namespace shader::frontend {

// clang-format off
enum class Operator : uint8_t {
  // Binary.
  Add, Subtract, Multiply, Divide, Remainder,
  BitAnd, BitOr, BitXor, ShiftLeft, ShiftRight,
  Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual,
  LogicalAnd, LogicalOr, Coalesce, Comma,
  // Unary.
  Plus, Negate, LogicalNot, BitNot, Dereference, AddressOf,
  PreIncrement, PreDecrement, PostIncrement, PostDecrement,
};
// clang-format on

/// The operator's spelling, which is also the name of its overloads.
llvm::StringRef getSpelling(Operator op);

inline bool isComparison(Operator op) {
  return op >= Operator::Equal && op <= Operator::GreaterEqual;
}
inline bool isShift(Operator op) {
  return op == Operator::ShiftLeft || op == Operator::ShiftRight;
}
inline bool isUnary(Operator op) { return op >= Operator::Plus; }

/// The counterpart of `op`, if it has one.
std::optional<IntegerOperator> getIntegerOperator(Operator op);

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_AST_OPERATOR_H
