// Recognises the pieces of matrix products in scalar code.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_TERMS_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_TERMS_H

#include "../Workgroups/Invariants.h"
#include "ShaderDialect/Dialect/ProductOps.h"
#include "ShaderDialect/Transforms/Optimize/Addresses.h"
#include "ShaderDialect/Transforms/Optimize/BufferUses.h"

namespace mlir::slangir {

/// Where the numbers of a matrix lie, as in `matrix_ref`.
struct MatrixPlace {
  Value buffer;
  Type number;
  LinearIndex first, rowStep, columnStep;
  int64_t rows = 1, columns = 1;

  static MatrixPlace of(Value matrixRef);
  MatrixPlace transpose() const {
    return {buffer, number, first, columnStep, rowStep, columns, rows};
  }
  bool operator==(const MatrixPlace &other) const;
  /// Builds the `matrix_ref`, and all that it needs.
  Value build(ImplicitLocOpBuilder &b) const;
};

/// `to - from`, in which each value has one term at most.
LinearIndex getDistance(const LinearIndex &from, const LinearIndex &to);
bool areEqual(const LinearIndex &lhs, const LinearIndex &rhs);
/// Puts evenly spaced indices in order, whatever their terms' values are.
int64_t getRank(const LinearIndex &index);

/// A part of a product: one of the two ops, or scalar code for one number.
struct Term {
  Operation *op;
  MatrixPlace place;
  /// The results and the inputs of a product, or the factors of an outer one.
  SmallVector<Value, 1> rows, columns;
  bool isRounded = false, skipsZeros = false;

  /// `op` is one of the two products.
  static Term of(Operation *op);
  bool isOuter() const { return isa<AtomicOp, AddOuterProductOp>(op); }
  /// Builds the op that this describes.
  Operation *build(ImplicitLocOpBuilder &b, Type resultType,
                   Value bias = nullptr) const;
};

/// Its answers last until the entry point changes.
class TermMatcher {
public:
  TermMatcher(const BufferUses &uses, const SymbolTable &symbols)
      : uses(uses), symbols(symbols) {}

  /// Matches a weight times a number, or an addition of a product to a buffer.
  std::optional<Term> matchScalar(Operation *op);
  /// Matches a load from a buffer that the dispatch does not change.
  std::optional<Term> matchWeight(Value value);
  /// Matches an addition that the dispatch does not observe.
  std::optional<Term> matchSum(Operation *op);
  /// The loops to unroll before the place of `term` is an invariant.
  std::optional<LoopList> findLoops(const Term &term);

private:
  std::optional<Term> matchPlace(Operation *op, Value ref);

  const BufferUses &uses;
  const SymbolTable &symbols;
  Invariants invariants;
};

/// Unit, on an entry point whose products meet the needs of their lowering.
inline constexpr StringLiteral hasProductsAttrName = "slangir.has_products";

/// The products and outer products of `function`, in order.
SmallVector<Operation *> findProducts(FuncOp function);

bool isZeroValue(Value value);
/// What `value` was cast from, if that is a `half` or a `float`; else `value`.
Value skipCast(Value value);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_TERMS_H
