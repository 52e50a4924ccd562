// The adjoint that each primal value has gathered so far in a reverse sweep.
//
// In `y = sqrt(x); return x > 0 ? y : 0`, the adjoint of y is zero where x is
// negative, and zero times the NaN slope of sqrt is NaN. So an adjoint has a
// mask that says whether anything flowed into it. Rules pass the mask on, and
// it is applied only where two adjoints meet or one leaves the function.
//
// A mask cannot describe single elements of an array, and is not passed to
// calls. There, a zero adjoint is ambiguous: it may be a true zero, or mean
// that nothing flowed. We call such an element a gap. Before an adjoint with
// gaps is multiplied by a slope, it is compared with zero to get a mask again.
// The compiler knows which elements may be gaps, so other code pays nothing.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_ADJOINTS_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_ADJOINTS_H

#include "../Emit/ControlFlow.h"
#include "../Types/TangentTypes.h"

namespace mlir::slangir::autodiff {

/// A bit for each element of an aggregate that may hold a gap. A scalar, or an
/// aggregate with more elements than that, has all bits or none.
using Gaps = uint64_t;
inline constexpr Gaps allGaps = ~Gaps(0);

/// Why a mask may be false.
enum class MaskKind : uint8_t {
  /// An infinity gave a finite result. Ops before the infinity need no mask.
  Saturation,
  /// The mask is seldom false. It is applied with selects, because a branch
  /// would make the lanes diverge and slow their wave operations.
  Rare,
  /// The program chose another value.
  Choice,
};

struct Adjoint {
  /// Null if it is zero.
  Value value;
  /// Null if always true; else a Boolean, or one for each scalar of the value.
  Value mask;
  /// Whether the value is already zero where the mask is false.
  bool isClean = true;
  Gaps gaps = 0;
  MaskKind kind = MaskKind::Choice;

  /// An adjoint that comes from code that this sweep does not see.
  static Adjoint unknown(Value value) { return {value, {}, true, allGaps}; }

  explicit operator bool() const { return static_cast<bool>(value); }
  bool operator==(const Adjoint &other) const = default;

  /// Whether the scalars of the value may differ in whether anything flowed.
  bool isPartial() const {
    return gaps || (mask && isAggregate(mask.getType()));
  }
  /// This adjoint with the value `other`, which has the same shape.
  Adjoint moved(Value other) const {
    return {other, mask, isClean, gaps, kind};
  }
  /// This adjoint with the value `other`, whose scalars are in other positions.
  Adjoint rearranged(Value other) const {
    return {other, mask, isClean, gaps ? allGaps : 0, kind};
  }
};

class Adjoints {
public:
  /// With `isInner`, the emitted code will itself be differentiated.
  Adjoints(Builder &builder, TangentTypes &types, bool isInner)
      : builder(builder), types(types), isInner(isInner) {}

  Adjoint lookup(Value primal) const { return adjoints.lookup(primal); }
  /// Removes and returns the adjoint of `primal`.
  Adjoint take(Value primal);
  void add(Value primal, Adjoint adjoint);
  /// Adds to the part of the tangent at `path`, whose primal has type `part`.
  void addAt(Value primal, PathRef path, Type part, Adjoint adjoint);

  /// Applies the mask, and returns the value. The primal has this `type`.
  Value resolve(Adjoint adjoint, Type type);
  /// The same adjoint with a mask that suits any shape.
  Adjoint withScalarMask(Adjoint adjoint);
  /// The adjoint where `condition` holds, and zero elsewhere.
  Adjoint restrict(Adjoint adjoint, Value condition,
                   MaskKind kind = MaskKind::Choice);
  /// The same adjoint, with its gaps in its mask where that is possible.
  Adjoint maskGaps(Adjoint adjoint);
  /// The adjoint with the value `product`, which the caller has computed by
  /// multiplying or dividing `adjoint` by `factor`. Either operand may be a
  /// scalar that applies to all components.
  Adjoint scale(Adjoint adjoint, Value factor, Value product,
                bool divides = false);
  /// The adjoint of the `part` at `path` of the tangent.
  Adjoint getPart(Adjoint adjoint, PathRef path, Type part);
  /// The adjoint with a zero for the `part` at `path` of the tangent.
  Adjoint withoutPart(Adjoint adjoint, PathRef path, Type part);
  /// The adjoint of an `element` that was copied to all of a `whole`.
  Adjoint sumCopies(Adjoint adjoint, Type whole, Type element);
  /// The union of two masks.
  Value either(Value lhs, Value rhs);

  /// Fills each region of an `if` or `switch` with `sweep`. The op gets results
  /// for the adjoints that differ afterwards, and the builder ends up after it.
  void branch(Operation *op, function_ref<void(unsigned)> sweep);
  /// Erases an op that the sweep emitted, and whose adjoints were all taken.
  void discard(Operation *op);

private:
  using Changes = llvm::MapVector<Value, Adjoint>;

  void set(Value primal, Adjoint adjoint);
  Value sumElements(Value value, Type whole, Type element);
  Changes rollBack(size_t logSize);
  void merge(ArrayRef<Block *> blocks, ArrayRef<Changes> changes);

  Builder &builder;
  TangentTypes &types;
  bool isInner;
  DenseMap<Value, Adjoint> adjoints;
  /// The latest test of each value for being other than zero.
  DenseMap<Value, Value> tests;
  /// The earlier adjoint of each primal that was set within a branch.
  SmallVector<std::pair<Value, Adjoint>> log;
  unsigned branchDepth = 0;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_ADJOINTS_H
