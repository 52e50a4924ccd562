// Moves numbers between threads' own vectors and the layout of tensor cores.
//
// The lanes of a warp have a vector each, and those are the rows of a matrix. A
// *fragment* is a lane's part of eight of its columns: lane `t` of a quad holds
// columns `2 * t` and `2 * t + 1` of the four rows of that quad.
//
// An elementwise operation gives the same numbers in either layout. So what
// lies between two products is computed on fragments, and nothing moves.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_FRAGMENTS_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_FRAGMENTS_H

#include "ProductBuilder.h"

#include <map>

namespace mlir::slangir {

/// A vector of two for each of the four rows.
using Fragment = ValueList;

class Fragments {
public:
  static constexpr int64_t columns = 8;

  /// Every lane runs the arms of the `converged` branches together.
  Fragments(ProductBuilder &b, const DenseSet<Operation *> &converged)
      : b(b), converged(converged) {}

  /// The fragment of up to eight scalars, and zeros, for use by `user`.
  Fragment get(ValueRange scalars, Operation *user);
  /// Says where to find the results `scalars`. They must stay until the end.
  void define(ValueRange scalars, const Fragment &fragment);
  /// Builds the eight scalars of `fragment`.
  ValueList toScalars(const Fragment &fragment);

private:
  using Key = SmallVector<const void *, columns>;
  static Key getKey(ValueRange scalars);

  bool comesFromProduct(ValueRange scalars);
  IfOp getConvergedBranch(ValueRange scalars) const;
  ValueList transposePairs(ArrayRef<Value> pairs);
  Fragment exchange(ValueRange scalars);
  Fragment spread(Value scalar);
  Fragment applyElementwise(ValueRange scalars, Operation *user);
  Fragment passThrough(IfOp branch, ValueRange scalars);

  ProductBuilder &b;
  const DenseSet<Operation *> &converged;
  std::map<Key, Fragment> known;
  std::map<Key, bool> fromProducts;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_FRAGMENTS_H
