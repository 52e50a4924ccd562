// Checks swizzles: `v.xyz`, `m._m00_m11`, `m._11_22` and `tuple._0_2`.

#include "Exprs/Exprs.h"
#include "Lookup/Lookup.h"
#include "ShaderDialect/Frontend/Diagnostics/Expressions.h"
#include "Types/Types.h"

namespace shader::frontend {

static constexpr unsigned maxComponents = SwizzleExpr::maxComponents;
using Indices = SmallVector<unsigned, maxComponents>;

// Each parser returns nothing if `name` is no swizzle.

static Indices parseVectorSwizzle(StringRef name) {
  Indices indices;
  for (char letter : name) {
    size_t position = StringRef("xyzwrgba").find(letter);
    if (position == StringRef::npos || indices.size() == maxComponents)
      return {};
    indices.push_back(position % maxComponents);
  }
  return indices;
}

static Indices parseMatrixSwizzle(StringRef name) {
  Indices indices;
  bool isZeroBased = name.starts_with("_m");
  char first = isZeroBased ? '0' : '1';
  while (name.consume_front(isZeroBased ? "_m" : "_")) {
    if (name.size() < 2 || indices.size() == maxComponents)
      return {};
    unsigned row = name[0] - first, column = name[1] - first;
    if (row >= maxComponents || column >= maxComponents)
      return {};
    indices.push_back((maxComponents * row) + column);
    name = name.drop_front(2);
  }
  return name.empty() ? indices : Indices();
}

static Indices parseTupleSwizzle(StringRef name) {
  Indices indices;
  while (name.consume_front("_"))
    if (name.consumeInteger(10, indices.emplace_back()))
      return {};
  return name.empty() ? indices : Indices();
}

/// A size that is not known yet admits any index.
static bool isBelow(unsigned index, Val *extent) {
  return getConstant(extent).value_or(maxComponents) > index;
}

/// The type of the element at `index`, or null if there is none.
static Type *getElementType(Type *type, unsigned index) {
  if (auto *tuple = dyn_cast<TupleType>(type)) {
    ValList elements = getElements(tuple->getElements());
    bool isKnown =
        index < elements.size() &&
        llvm::none_of(ArrayRef(elements).take_front(index + 1), isPack);
    return isKnown ? stripModifiers(elements[index]) : nullptr;
  }
  bool exists = index == 0;
  if (auto *matrix = dyn_cast<MatrixType>(type))
    exists = isBelow(index / maxComponents, matrix->getRows()) &&
             isBelow(index % maxComponents, matrix->getColumns());
  else if (auto *vector = dyn_cast<VectorType>(type))
    exists = isBelow(index, vector->getCount());
  return exists ? getComponentType(type) : nullptr;
}

Expr *trySwizzle(Context &ctx, SourceLoc loc, Expr *base, StringRef name) {
  Type *type = base->type;
  Indices indices = isa<TupleType>(type)    ? parseTupleSwizzle(name)
                    : isa<MatrixType>(type) ? parseMatrixSwizzle(name)
                                            : parseVectorSwizzle(name);
  if (indices.empty() || (!isa<TupleType>(type) && !isNumeric(ctx, type)))
    return nullptr;
  if (!isa<TupleType>(type) && !countComponents(type) &&
      !getCurrentModule(ctx)->isCore)
    return ctx.fail(loc, diag::swizzleOfUnknownSize, name, type);
  ValList elements;
  for (unsigned index : indices) {
    elements.push_back(getElementType(type, index));
    if (!elements.back())
      return ctx.fail(loc, diag::swizzleOutOfRange, name, type);
  }
  auto *result = cast<Type>(elements.front());
  if (indices.size() > 1)
    result =
        isa<TupleType>(type)
            ? getTupleType(ctx, elements)
            : getVectorType(ctx, result, ctx.ast.getInt(std::ssize(indices)));
  if (result == type && indices.size() == 1)
    return base;
  auto *swizzle = ctx.create<SwizzleExpr>(loc, result);
  swizzle->base = base;
  swizzle->indices = indices;
  llvm::sort(indices);
  swizzle->isLValue =
      base->isLValue && llvm::adjacent_find(indices) == indices.end();
  return swizzle;
}

} // namespace shader::frontend
