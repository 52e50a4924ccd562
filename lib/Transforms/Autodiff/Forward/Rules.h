// The JVP rule of each operator and intrinsic. Reverse mode uses them too, by
// transposing them.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_FORWARD_RULES_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_FORWARD_RULES_H

#include "../Analysis/Infinities.h"
#include "../Emit/Term.h"

namespace mlir::slangir::autodiff {

/// What the tangent that a rule emits is for.
enum class RuleUse : uint8_t {
  /// Forward mode runs it, so it may test the operands' tangents.
  Run,
  /// Reverse mode transposes it, so it applies to the tangents only ops that
  /// Transpose.h knows.
  Transpose,
  /// The same, with products of vectors and matrices spelled out by component.
  TransposeByComponent,
};

/// Whether `op` is an operator or an intrinsic that has a rule.
bool hasRule(Operation *op);

struct Linearization {
  Term tangent;
  /// Where the tangent is to be taken for zero, since the op has turned an
  /// infinity into a finite result. Zero if it cannot.
  Term isSaturated;
};

/// Emits the tangent of the result of `op`. `copy` gives the values: it is `op`
/// itself, or a copy of it. A null among the operands' `tangents` is zero.
Linearization applyRule(Builder &builder, Operation *op, Operation *copy,
                        ArrayRef<Value> tangents, const Infinities &infinities,
                        RuleUse use);

/// Whether `op` is constant almost everywhere, as `floor` is.
bool isPiecewiseConstant(Operation *op);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_FORWARD_RULES_H
