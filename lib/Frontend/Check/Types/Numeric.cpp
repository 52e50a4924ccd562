// Classifies scalars, vectors and matrices, and finds their common types.

#include "Conformance/Conformance.h"
#include "Types/Types.h"

namespace shader::frontend {

/// Whether `type` is not known yet, but must conform to `interface`.
static bool isConstrainedTo(Context &ctx, Type *type, Builtin interface) {
  return !isa<DeclType>(type) && !isPack(type) &&
         llvm::any_of(getAssumedWitnesses(ctx, type), [&](Witness *witness) {
           return getBuiltin(witness->getInterface()) == interface;
         });
}

bool isScalar(Context &ctx, Type *type) {
  return getScalarKind(type) || isConstrainedTo(ctx, type, Builtin::ScalarType);
}

bool isNumeric(Context &ctx, Type *type) {
  return isa<VectorType, MatrixType>(type) || isScalar(ctx, type);
}

bool isBool(const Type *type) { return getBuiltin(type) == Builtin::Bool; }

bool isIntegerScalar(Context &ctx, Type *type) {
  std::optional<ScalarKind> kind = getScalarKind(type);
  return kind ? isInteger(*kind)
              : isConstrainedTo(ctx, type, Builtin::IntegerType);
}

bool haveSameShape(Type *lhs, Type *rhs) {
  if (!isa<VectorType, MatrixType>(lhs))
    return !isa<VectorType, MatrixType>(rhs);
  return lhs->decl == rhs->decl &&
         lhs->operands.drop_front() == rhs->operands.drop_front();
}

std::optional<int64_t> countComponents(Type *type) {
  size_t rank = isa<MatrixType>(type) ? 2 : isa<VectorType>(type);
  uint64_t count = 1;
  for (size_t i = 1; i <= rank; ++i) {
    std::optional<int64_t> extent = getConstant(type->operands[i]);
    if (!extent)
      return std::nullopt;
    count *= *extent;
  }
  return count;
}

static Type *getCommonComponent(Type *lhs, Type *rhs) {
  std::optional<ScalarKind> left = getScalarKind(lhs),
                            right = getScalarKind(rhs);
  // ScalarKind is in the order of promotion.
  if (left && right)
    return *left > *right ? lhs : rhs;
  if (lhs == rhs || right)
    return lhs;
  return left ? rhs : nullptr;
}

Type *getCommonNumericType(Context &ctx, Type *lhs, Type *rhs) {
  if (lhs == rhs)
    return isNumeric(ctx, lhs) ? lhs : nullptr;
  auto fits = [&](Type *type, Type *other) {
    return isNumeric(ctx, type) || type == getComponentType(other);
  };
  if (!fits(lhs, rhs) || !fits(rhs, lhs))
    return nullptr;
  auto spreads = [](Type *type) {
    return !isa<MatrixType>(type) && countComponents(type) == 1;
  };
  Type *shape = nullptr;
  if (haveSameShape(lhs, rhs) ||
      (spreads(rhs) && isa<VectorType, MatrixType>(lhs)))
    shape = lhs;
  else if (spreads(lhs))
    shape = rhs;
  Type *component =
      getCommonComponent(getComponentType(lhs), getComponentType(rhs));
  return shape && component ? withComponentType(ctx, shape, component)
                            : nullptr;
}

} // namespace shader::frontend
