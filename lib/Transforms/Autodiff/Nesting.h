// Keeps a derivative within a derivative apart from the outer one.
//
// A rule may keep derivatives in memory, as `DifferentiableBuffer` does. That
// memory has room for one order of derivative, and the outermost derivative
// owns it. Each inner derivative is therefore compiled as a separate copy, a
// variant, which treats the contents of such a buffer as constants.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_NESTING_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_NESTING_H

#include "Analysis/Footprints.h"

namespace mlir::slangir::autodiff {

/// The modes of the derivatives that some code runs under.
struct Modes {
  bool forward = false;
  bool reverse = false;

  explicit operator bool() const { return forward || reverse; }
  bool operator==(const Modes &other) const = default;
  Modes operator|(Modes other) const {
    return {forward || other.forward, reverse || other.reverse};
  }
};

class Nesting {
public:
  Nesting(Context &context, ModuleOp module);

  /// The variant of `function` that runs under `outer`. Only a derivative, or a
  /// function that calls one, needs a copy; any other is returned as it is. The
  /// variant of a derivative is a declaration, which the caller must define.
  FuncOp getVariant(FuncOp function, Modes outer);
  /// Makes `function` call variants.
  void redirectCalls(FuncOp function, Modes outer);
  Modes getOuterModes(FuncOp function) const;
  /// The function of the source that `function` is a variant of.
  FuncOp getOrigin(FuncOp function) const;

  /// A source has differentiable results and no differentiable inputs, as a
  /// load does. A sink is the opposite, as a store is.
  bool isSource(FuncOp function);
  bool isSink(FuncOp function);
  /// Whether the rule of `function` for a derivative in mode `own` would use
  /// memory that belongs to a derivative around that one.
  bool belongsToOuter(FuncOp function, Modes own, Modes outer);
  /// Whether `rule` is the forward derivative of a source that has its
  /// gradients in memory.
  bool isRuleWithMemory(FuncOp rule);
  bool isRule(FuncOp function) const { return owners.contains(function); }

private:
  struct Variant {
    FuncOp origin;
    Modes outer;
  };

  bool reachesDerivative(FuncOp function);
  std::pair<bool, bool> findDerivatives(FuncOp function);
  Places getDerivativeMemory(FuncOp function, Modes modes);

  Context &context;
  /// The function that each custom derivative is for.
  DenseMap<Operation *, FuncOp> owners;
  DenseMap<Operation *, Variant> variants;
  DenseMap<std::pair<Operation *, unsigned>, FuncOp> copies;
  DenseMap<Operation *, bool> reaching;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_NESTING_H
