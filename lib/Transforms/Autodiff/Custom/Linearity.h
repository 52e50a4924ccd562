// What can be proven of how a handwritten rule uses its derivatives.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CUSTOM_LINEARITY_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CUSTOM_LINEARITY_H

#include "../Context.h"

namespace mlir::slangir::autodiff {

/// A function outside the module, with an empty block for `builder` to fill.
OwningOpRef<FuncOp> createScratchFunction(Builder &builder, FuncOp namesake,
                                          TypeRange inputs);
/// Makes a scratch function return `results`.
void finishScratchFunction(Builder &builder, ValueRange results);

/// Inlines the calls in `function` that no rule stands in for, so that the
/// analyses below see through them, and simplifies it. Returns the callees.
SetVector<FuncOp> openCalls(Context &context, FuncOp function);

/// Finds the floats that are zero whatever the arguments are, apart from those
/// in `zeros`. A product with zero counts, even if the other factor is NaN.
class Zeros {
public:
  Zeros(FuncOp function, ValueRange zeros);
  bool contains(Value value) const { return !others.contains(value); }

private:
  bool givesZero(Operation *op) const;

  DenseSet<Value> others;
};

/// Where the values that depend on some tangents go.
struct TangentFlow {
  TangentFlow(Context &context, ValueRange tangents);

  DenseSet<Value> dependents;
  /// Whether each dependent is a linear function of the tangents, plus a term
  /// that is independent of them.
  bool isLinear = true;
  /// The ops that write a dependent, or show it to other threads.
  SetVector<Operation *> effects;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CUSTOM_LINEARITY_H
