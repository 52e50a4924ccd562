// Finds the values that may be infinite although the inputs are ordinary.
//
// A later op may bring such a value back to a finite one, as the division does
// in `1 / (1 + exp(100))`. The chain rule would then multiply zero by infinity.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_ANALYSIS_INFINITIES_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_ANALYSIS_INFINITIES_H

#include "../Context.h"

namespace mlir::slangir::autodiff {

class Infinities {
public:
  Infinities() = default;
  /// With `inArguments`, the body's own arguments may have overflowed too.
  Infinities(const Context &context, Block &body, bool inArguments);

  /// Whether `value` depends on an exponential.
  bool mayOverflow(Value value) const { return overflowing.contains(value); }
  /// Whether it may overflow, or depends on a quotient.
  bool mayBeInfinite(Value value) const {
    return mayOverflow(value) || quotients.contains(value);
  }

private:
  DenseSet<Value> overflowing;
  DenseSet<Value> quotients;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_ANALYSIS_INFINITIES_H
