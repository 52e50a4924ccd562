// The binary integer operators other than sums and products.

#include "ShaderDialect/Support/IntegerOperators.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using shader::IntegerOperator;

static constexpr StringLiteral operatorNames[] = {
    "div", "rem", "and", "or", "xor", "shl", "shr", "eq",
    "ne",  "lt",  "le",  "gt", "ge",  "min", "max"};

StringRef shader::getIntegerOperatorName(IntegerOperator op) {
  return operatorNames[to_underlying(op)];
}

std::optional<IntegerOperator> shader::lookupIntegerOperator(StringRef name) {
  const auto *found = find(operatorNames, name);
  if (found == std::end(operatorNames))
    return std::nullopt;
  return static_cast<IntegerOperator>(found - operatorNames);
}

bool shader::dependsOnSign(IntegerOperator op) {
  using enum IntegerOperator;
  return !is_contained({And, Or, Xor, ShiftLeft, Equal, NotEqual}, op);
}

std::optional<APInt> shader::applyIntegerOperator(IntegerOperator op,
                                                  const APInt &lhs,
                                                  const APInt &rhs,
                                                  bool isSigned) {
  using enum IntegerOperator;
  APSInt left(lhs, !isSigned), right(rhs, !isSigned);
  unsigned width = lhs.getBitWidth();
  unsigned shift = rhs.getLimitedValue(width);
  switch (op) {
  case Divide:
  case Remainder:
    if (rhs.isZero())
      return std::nullopt;
    return op == Divide ? left / right : left % right;
  case And:
    return lhs & rhs;
  case Or:
    return lhs | rhs;
  case Xor:
    return lhs ^ rhs;
  case ShiftLeft:
    return left << shift;
  case ShiftRight:
    return left >> shift;
  case Equal:
  case NotEqual:
    return APInt(width, (left == right) == (op == Equal));
  case Less:
  case GreaterEqual:
    return APInt(width, (left < right) == (op == Less));
  case Greater:
  case LessEqual:
    return APInt(width, (left > right) == (op == Greater));
  case Min:
  case Max:
    return (left < right) == (op == Min) ? lhs : rhs;
  }
  llvm_unreachable("unknown operator");
}

std::optional<int64_t> shader::applyIntegerOperator(IntegerOperator op,
                                                    int64_t lhs, int64_t rhs,
                                                    bool isSigned) {
  std::optional<APInt> result =
      applyIntegerOperator(op, APInt(64, lhs), APInt(64, rhs), isSigned);
  return result ? std::optional(result->getSExtValue()) : std::nullopt;
}
