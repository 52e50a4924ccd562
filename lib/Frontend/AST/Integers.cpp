// Arithmetic on compile-time integers. Sums and products are kept as sorted
// polynomials, so that `2*N+1` and `N+N+1` intern to one value.

#include "ShaderDialect/Frontend/AST/ASTContext.h"
#include "ShaderDialect/Support/Polynomial.h"

#include "llvm/ADT/STLExtras.h"

using namespace shader::frontend;

using Polynomial = shader::Polynomial<Val *>;

/// Larger products stay unexpanded, since expanding can take exponential space.
static constexpr size_t maxTerms = 256;

static Polynomial toPolynomial(Val *val) {
  auto number = static_cast<uint64_t>(val->number);
  if (isa<ConstantInt, ProductInt>(val))
    return {{{number, SmallVector<Val *, 2>(val->operands)}}};
  if (!isa<SumInt>(val))
    return {{{1, {val}}}};
  Polynomial sum{{{number, {}}}};
  for (Val *term : val->operands)
    sum.terms.append(toPolynomial(term).terms);
  return sum;
}

static IntVal *fromPolynomial(ASTContext &ast, Polynomial sum) {
  sum.canonicalize(
      [](Val *lhs, Val *rhs) { return lhs->serial < rhs->serial; });
  int64_t constant = 0;
  SmallVector<Val *> operands;
  for (const auto &[bits, factors] : sum.terms) {
    auto coefficient = static_cast<int64_t>(bits);
    if (factors.empty())
      constant = coefficient;
    else if (coefficient == 1 && factors.size() == 1)
      operands.push_back(factors.front());
    else
      operands.push_back(ast.get<ProductInt>(nullptr, factors, coefficient));
  }
  if (operands.empty())
    return ast.getInt(constant);
  if (operands.size() == 1 && constant == 0)
    return cast<IntVal>(operands.front());
  return ast.get<SumInt>(nullptr, operands, constant);
}

static size_t getSize(const Polynomial &polynomial) {
  size_t size = 0;
  for (const auto &term : polynomial.terms)
    size += std::max<size_t>(term.factors.size(), 1);
  return size;
}

std::optional<shader::IntegerOperator>
shader::frontend::getIntegerOperator(Operator op) {
  // The two enumerations list these operators in the same order.
  constexpr int offset = llvm::to_underlying(Operator::Divide);
  static_assert(llvm::to_underlying(Operator::GreaterEqual) - offset ==
                llvm::to_underlying(IntegerOperator::GreaterEqual));
  if (op < Operator::Divide || op > Operator::GreaterEqual)
    return std::nullopt;
  return static_cast<IntegerOperator>(llvm::to_underlying(op) - offset);
}

/// Evaluates an operator other than a sum or a product.
static std::optional<int64_t> evaluate(Operator op, int64_t lhs, int64_t rhs,
                                       bool isSigned) {
  if (auto integral = getIntegerOperator(op))
    return shader::applyIntegerOperator(*integral, lhs, rhs, isSigned);
  switch (op) {
  case Operator::LogicalAnd:
    return lhs && rhs;
  case Operator::LogicalOr:
    return lhs || rhs;
  case Operator::LogicalNot:
    return !lhs;
  case Operator::BitNot:
    return ~lhs;
  default:
    return std::nullopt;
  }
}

IntVal *ASTContext::getOperation(Operator op, IntVal *lhs, IntVal *rhs,
                                 Signedness signedness) {
  if (lhs->hasError || (rhs && rhs->hasError))
    return getErrorInt();
  switch (op) {
  case Operator::Plus:
    return lhs;
  case Operator::Negate:
    return getOperation(Operator::Multiply, getInt(-1), lhs);
  case Operator::Subtract:
    return getOperation(Operator::Add, lhs,
                        getOperation(Operator::Negate, rhs));
  case Operator::Add:
    return fromPolynomial(*this, toPolynomial(lhs) + toPolynomial(rhs));
  case Operator::Multiply: {
    Polynomial left = toPolynomial(lhs), right = toPolynomial(rhs);
    if (getSize(left) * getSize(right) <= maxTerms)
      return fromPolynomial(*this, left * right);
    break;
  }
  default:
    break;
  }

  std::optional<int64_t> left = getConstant(lhs);
  std::optional<int64_t> right = rhs ? getConstant(rhs) : 0;
  std::optional<IntegerOperator> integral = getIntegerOperator(op);
  bool isUnsigned = signedness == Signedness::Unsigned && integral &&
                    dependsOnSign(*integral);
  if (left && right)
    if (std::optional<int64_t> result =
            evaluate(op, *left, *right, !isUnsigned))
      return getInt(*result);
  SmallVector<Val *, 2> operands{lhs};
  if (rhs)
    operands.push_back(rhs);
  return get<OperatorInt>(nullptr, operands,
                          static_cast<int64_t>(op) |
                              (isUnsigned ? OperatorInt::unsignedFlag : 0));
}

IntVal *ASTContext::getCast(IntVal *value, ScalarKind kind) {
  if (std::optional<int64_t> constant = getConstant(value))
    return getInt(wrapInteger(*constant, kind));
  if (value->hasError)
    return value;
  return get<CastInt>(nullptr, {value}, static_cast<int64_t>(kind));
}

IntVal *ASTContext::getSelect(IntVal *condition, IntVal *thenValue,
                              IntVal *elseValue) {
  if (std::optional<int64_t> constant = getConstant(condition))
    return *constant ? thenValue : elseValue;
  return get<SelectInt>(nullptr, {condition, thenValue, elseValue});
}
