// The derivative of each operator and intrinsic, which both modes share.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_FORWARD_RULES_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_FORWARD_RULES_H

#include "../Emit/Term.h"

namespace mlir::slangir::autodiff {

/// One application of an op. `d` holds the tangents of the operands `x`.
struct Point {
  SmallVector<Term, 3> x;
  SmallVector<Term, 3> d;
  Term y;
};

/// Emits the tangent of `y`. It applies to the tangents only ops that
/// Transpose.h knows, so reverse mode needs no rules of its own.
using Rule = Term (*)(const Point &);

/// The rule for an operator or an intrinsic, or null if there is none.
Rule findRule(Operation *op);

/// Whether `op` is constant almost everywhere, as `floor` is.
bool isPiecewiseConstant(Operation *op);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_FORWARD_RULES_H
