// Leaves only the intrinsics that a processor has instructions for, on scalars
// and vectors.

#include "Expansions.h"

#include "ShaderDialect/Conversion/LegalForm.h"
#include "ShaderDialect/Dialect/Precision.h"
#include "ShaderDialect/Dialect/Target.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::expansions;

static Value buildReciprocalRoot(ImplicitLocOpBuilder &b, Value x) {
  Value root = buildIntrinsic(b, Intrinsic::sqrt, x);
  return DivOp::create(b, getNumberLike(b, x, 1), root);
}

/// `rsqrt` where the hardware approximates that of a `float`.
static Value expandApproximateRoot(ImplicitLocOpBuilder &b, IntrinsicOp op) {
  Type scalar = getScalarType(op.getOperand(0).getType());
  if (scalar.isF64() || isPrecise(op))
    return buildReciprocalRoot(b, op.getOperand(0));
  return scalar.isF32() ? Value() : computeIn(b, op, b.getF32Type());
}

static Value expandToPrimitives(ImplicitLocOpBuilder &b, IntrinsicOp op) {
  if (op.getInputs().empty())
    return {};
  if (needsNeighbours(op))
    return expandQuadDifference(b, op);
  Value x = op.getOperand(0);
  Type type = op.getResult(0).getType();
  Type halves = VecType::get(b.getF16Type(), 2);
  bool approximates = getTargetInfo(op->getParentOfType<ModuleOp>()).math ==
                      shader::MathLibrary::Approximations;
  switch (op.getIntrinsic()) {
  case Intrinsic::rsqrt:
    return approximates ? expandApproximateRoot(b, op)
                        : buildReciprocalRoot(b, x);
  case Intrinsic::min:
  case Intrinsic::max:
    // For halves, LLVM would call the C library once for each lane of a CPU.
    return !approximates && getScalarType(type).isF16()
               ? computeIn(b, op, b.getF32Type())
               : Value();
  case Intrinsic::packHalf2x16:
    return BitcastOp::create(b, type, CastOp::create(b, halves, x));
  case Intrinsic::unpackHalf2x16:
    return CastOp::create(b, type, BitcastOp::create(b, halves, x));
  default:
    return expandCompositeIntrinsic(b, op);
  }
}

void expansions::reduceToPrimitives(ModuleOp module) {
  arrangeQuads(module);
  RewritePatternSet patterns = getCommonPatterns(module.getContext());
  add(patterns, expandToPrimitives);
  apply(module, std::move(patterns));
}
