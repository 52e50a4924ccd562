// Arithmetic on compile-time integers. Sums and products are kept as sorted
// polynomials, so that `2*N+1` and `N+N+1` intern to one value.

#include "ShaderDialect/Frontend/AST/ASTContext.h"

#include "llvm/ADT/STLExtras.h"

using namespace shader::frontend;

namespace {
/// Arithmetic wraps, so coefficients are unsigned.
struct Term {
  uint64_t coefficient;
  SmallVector<Val *, 2> factors;
};
using Polynomial = SmallVector<Term, 4>;
} // namespace

/// Larger products stay unexpanded, since expanding can take exponential space.
static constexpr size_t maxTerms = 256;

static bool comesBefore(const Val *lhs, const Val *rhs) {
  return lhs->serial < rhs->serial;
}

static Polynomial toPolynomial(Val *val) {
  auto number = static_cast<uint64_t>(val->number);
  if (isa<ConstantInt>(val))
    return {{number, {}}};
  if (isa<ProductInt>(val))
    return {{number, SmallVector<Val *, 2>(val->operands)}};
  if (!isa<SumInt>(val))
    return {{1, {val}}};
  Polynomial result{{number, {}}};
  for (Val *term : val->operands)
    result.append(toPolynomial(term));
  return result;
}

static IntVal *fromPolynomial(ASTContext &ast, Polynomial terms) {
  for (Term &term : terms)
    llvm::sort(term.factors, comesBefore);
  llvm::sort(terms, [](const Term &lhs, const Term &rhs) {
    return std::ranges::lexicographical_compare(lhs.factors, rhs.factors,
                                                comesBefore);
  });

  int64_t constant = 0;
  SmallVector<Val *> operands;
  for (size_t i = 0; i < terms.size();) {
    const SmallVector<Val *, 2> &factors = terms[i].factors;
    uint64_t sum = 0;
    for (; i < terms.size() && terms[i].factors == factors; ++i)
      sum += terms[i].coefficient;
    auto coefficient = static_cast<int64_t>(sum);
    if (factors.empty())
      constant = coefficient;
    else if (coefficient == 1 && factors.size() == 1)
      operands.push_back(factors.front());
    else if (coefficient != 0)
      operands.push_back(ast.get<ProductInt>(nullptr, factors, coefficient));
  }
  if (operands.empty())
    return ast.getInt(constant);
  if (operands.size() == 1 && constant == 0)
    return cast<IntVal>(operands.front());
  return ast.get<SumInt>(nullptr, operands, constant);
}

static Polynomial multiply(const Polynomial &lhs, const Polynomial &rhs) {
  Polynomial result;
  for (const Term &left : lhs) {
    for (const Term &right : rhs) {
      result.push_back({left.coefficient * right.coefficient, left.factors});
      result.back().factors.append(right.factors);
    }
  }
  return result;
}

static size_t getSize(const Polynomial &polynomial) {
  size_t size = 0;
  for (const Term &term : polynomial)
    size += std::max<size_t>(term.factors.size(), 1);
  return size;
}

/// The operators that are not ring operations.
static std::optional<int64_t> evaluate(Operator op, int64_t lhs, int64_t rhs) {
  auto bits = static_cast<uint64_t>(lhs);
  switch (op) {
  case Operator::Divide:
    if (rhs == 0)
      return std::nullopt;
    return rhs == -1 ? static_cast<int64_t>(-bits) : lhs / rhs;
  case Operator::Remainder:
    if (rhs == 0)
      return std::nullopt;
    return rhs == -1 ? 0 : lhs % rhs;
  case Operator::BitAnd:
    return lhs & rhs;
  case Operator::BitOr:
    return lhs | rhs;
  case Operator::BitXor:
    return lhs ^ rhs;
  case Operator::ShiftLeft:
    return llvm::isUInt<6>(rhs) ? static_cast<int64_t>(bits << rhs) : 0;
  case Operator::ShiftRight:
    return lhs >> (llvm::isUInt<6>(rhs) ? rhs : 63);
  case Operator::Equal:
    return lhs == rhs;
  case Operator::NotEqual:
    return lhs != rhs;
  case Operator::Less:
    return lhs < rhs;
  case Operator::LessEqual:
    return lhs <= rhs;
  case Operator::Greater:
    return lhs > rhs;
  case Operator::GreaterEqual:
    return lhs >= rhs;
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

/// Whether the result of `op` on `uint64_t` differs from that on `int64_t`.
static bool readsSign(Operator op) {
  return op == Operator::Divide || op == Operator::Remainder ||
         op == Operator::ShiftRight ||
         (isComparison(op) && op != Operator::Equal &&
          op != Operator::NotEqual);
}

static std::optional<int64_t> evaluateUnsigned(Operator op, uint64_t lhs,
                                               uint64_t rhs) {
  switch (op) {
  case Operator::Divide:
    return rhs ? std::optional(lhs / rhs) : std::nullopt;
  case Operator::Remainder:
    return rhs ? std::optional(lhs % rhs) : std::nullopt;
  case Operator::ShiftRight:
    return llvm::isUInt<6>(rhs) ? lhs >> rhs : 0;
  case Operator::Less:
  case Operator::GreaterEqual:
    return (lhs < rhs) == (op == Operator::Less);
  case Operator::Greater:
  case Operator::LessEqual:
    return (lhs > rhs) == (op == Operator::Greater);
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
  case Operator::Add: {
    Polynomial sum = toPolynomial(lhs);
    sum.append(toPolynomial(rhs));
    return fromPolynomial(*this, std::move(sum));
  }
  case Operator::Multiply: {
    Polynomial left = toPolynomial(lhs), right = toPolynomial(rhs);
    if (getSize(left) * getSize(right) <= maxTerms)
      return fromPolynomial(*this, multiply(left, right));
    break;
  }
  default:
    break;
  }

  std::optional<int64_t> left = getConstant(lhs);
  std::optional<int64_t> right = rhs ? getConstant(rhs) : 0;
  bool isUnsigned = signedness == Signedness::Unsigned && readsSign(op);
  if (left && right)
    if (std::optional<int64_t> result =
            isUnsigned ? evaluateUnsigned(op, *left, *right)
                       : evaluate(op, *left, *right))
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
