// The adjoint that each primal value has gathered so far in a reverse sweep.
//
// In `y = sqrt(x); return x > 0 ? y : 0`, the adjoint of y is zero where x is
// negative, and zero times the NaN slope of sqrt is NaN. So an adjoint has a
// mask that says whether anything flowed into it. Rules pass the mask on, and
// it is applied only where two adjoints meet or one leaves the function.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_ADJOINTS_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_ADJOINTS_H

#include "../Emit/ControlFlow.h"
#include "../Types/TangentTypes.h"

namespace mlir::slangir::autodiff {

struct Adjoint {
  /// Null if it is zero.
  Value value;
  /// Null if always true; else a Boolean, or one for each scalar of the value.
  Value mask;
  /// Whether the value is already zero where the mask is false.
  bool isClean = true;

  explicit operator bool() const { return static_cast<bool>(value); }
  bool operator==(const Adjoint &other) const = default;

  /// The adjoint that a move or a sum of this one's value gives.
  Adjoint moved(Value other) const { return {other, mask, isClean}; }
  /// The adjoint that a product with an arbitrary number gives.
  Adjoint scaled(Value other) const { return {other, mask, !mask}; }
};

class Adjoints {
public:
  Adjoints(Builder &builder, TangentTypes &types)
      : builder(builder), types(types) {}

  /// Removes and returns the adjoint of `primal`.
  Adjoint take(Value primal);
  void add(Value primal, Adjoint adjoint);
  /// Adds to the part of the tangent at `path`, whose primal has type `part`.
  void addAt(Value primal, PathRef path, Type part, Adjoint adjoint);

  /// The plain value of the adjoint of a `type`.
  Value resolve(Adjoint adjoint, Type type);
  /// The same adjoint with a mask that suits any shape.
  Adjoint withScalarMask(Adjoint adjoint);
  /// The adjoint where `condition` holds, and zero elsewhere.
  Adjoint restrict(Adjoint adjoint, Value condition);
  /// The union of two masks.
  Value either(Value lhs, Value rhs);

  /// Fills each region of an `if` or `switch` with `sweep`. The op gets results
  /// for the adjoints that differ afterwards, and the builder ends up after it.
  void branch(Operation *op, function_ref<void(unsigned)> sweep);

private:
  using Changes = llvm::MapVector<Value, Adjoint>;

  void set(Value primal, Adjoint adjoint);
  Changes rollBack(size_t logSize);
  void merge(ArrayRef<Block *> blocks, ArrayRef<Changes> changes);

  Builder &builder;
  TangentTypes &types;
  DenseMap<Value, Adjoint> adjoints;
  /// The earlier adjoint of each primal that was set within a branch.
  SmallVector<std::pair<Value, Adjoint>> log;
  unsigned branchDepth = 0;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_ADJOINTS_H
