// Precise arithmetic, which neither we nor a driver may fuse or reorder.

#ifndef SHADERDIALECT_DIALECT_PRECISION_H
#define SHADERDIALECT_DIALECT_PRECISION_H

#include "mlir/IR/Builders.h"

namespace mlir::slangir {

/// Unit, on an op of float arithmetic, or on a `var` that is declared
/// `precise`.
inline constexpr llvm::StringLiteral preciseAttrName = "slangir.precise";

inline bool isPrecise(Operation *op) {
  return op && op->getDiscardableAttr(preciseAttrName);
}

/// Does nothing unless `op` is float arithmetic.
void makePrecise(Operation *op);

/// While it lives, what `builder` makes is precise if `source` is.
class PrecisionScope : OpBuilder::Listener {
public:
  PrecisionScope(OpBuilder &builder, Operation *source);
  PrecisionScope(const PrecisionScope &) = delete;
  PrecisionScope &operator=(const PrecisionScope &) = delete;
  ~PrecisionScope() override { builder.setListener(outer); }

private:
  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override;

  OpBuilder &builder;
  OpBuilder::Listener *outer;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_DIALECT_PRECISION_H
