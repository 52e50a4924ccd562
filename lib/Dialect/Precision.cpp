// Precise arithmetic, which neither we nor a driver may fuse or reorder.

#include "ShaderDialect/Dialect/Precision.h"

#include "ShaderDialect/Dialect/ArithmeticOps.h"

using namespace mlir;
using namespace mlir::slangir;

static bool isFloatArithmetic(Operation *op) {
  if (op->getNumResults() != 1 || !isFloatShaped(op->getResult(0).getType()))
    return false;
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    return intrinsic.getInfo().differentiable &&
           intrinsic.getInfo().signature != IntrinsicSignature::Transposed;
  return isa<NegOp, AddOp, SubOp, MulOp, DivOp, RemOp>(op);
}

void slangir::makePrecise(Operation *op) {
  if (isFloatArithmetic(op))
    op->setDiscardableAttr(preciseAttrName, UnitAttr::get(op->getContext()));
}

PrecisionScope::PrecisionScope(OpBuilder &builder, Operation *source)
    : builder(builder), outer(builder.getListener()) {
  if (isPrecise(source))
    builder.setListener(this);
}

void PrecisionScope::notifyOperationInserted(Operation *op,
                                             OpBuilder::InsertPoint previous) {
  makePrecise(op);
  if (outer)
    outer->notifyOperationInserted(op, previous);
}
