// Expands elementwise operations, and lists the patterns that all targets use.

#include "Expansions.h"

#include "ShaderDialect/Dialect/Target.h"

#include "ShaderDialect/Conversion/LegalForm.h"
#include "ShaderDialect/Layout/MemoryLayout.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::expansions;

/// Applies `op` to each row of a matrix, or to each component of a vector.
static Value split(ImplicitLocOpBuilder &b, Operation *op) {
  Type type = op->getResult(0).getType();
  return buildAggregate(b, type, [&](int64_t index) {
    SmallVector<Value, 3> operands = op->getOperands();
    for (Value &operand : operands)
      if (isAggregate(operand.getType()))
        operand = getElement(b, operand, index);
    return cloneWith(b, op, getElementTypeAt(type, index), operands);
  });
}

Value expansions::splitMatrix(ImplicitLocOpBuilder &b, Operation *op) {
  return isa<MatrixType>(op->getResult(0).getType()) ? split(b, op) : Value();
}

Value expansions::expandVectorSelect(ImplicitLocOpBuilder &b, SelectOp op) {
  return isAggregate(op.getCondition().getType()) ? split(b, op) : Value();
}

Value expansions::computeIn(ImplicitLocOpBuilder &b, Operation *op, Type to) {
  Type from = getScalarType(op->getOperand(0).getType());
  auto replace = [&](Type type) {
    return getScalarType(type) == from ? withScalarType(type, to) : type;
  };
  SmallVector<Value, 3> operands;
  for (Value operand : op->getOperands())
    operands.push_back(
        b.createOrFold<CastOp>(replace(operand.getType()), operand));
  Type type = op->getResult(0).getType();
  if (isa<CompareOp>(op))
    return cloneWith(b, op, type, operands);
  return b.createOrFold<CastOp>(type,
                                cloneWith(b, op, replace(type), operands));
}

Value expansions::expandFloatRemainder(ImplicitLocOpBuilder &b, RemOp op) {
  if (!isFloatShaped(op.getType()))
    return {};
  Value quotient = DivOp::create(b, op.getLhs(), op.getRhs());
  quotient = buildIntrinsic(b, Intrinsic::trunc, quotient);
  return SubOp::create(b, op.getLhs(), MulOp::create(b, op.getRhs(), quotient));
}

/// Vulkan and GLSL leave a negative operand of an integer remainder undefined.
static Value expandSignedRemainder(ImplicitLocOpBuilder &b, RemOp op) {
  if (!getScalarType(op.getType()).isSignedInteger())
    return {};
  Value quotient = DivOp::create(b, op.getLhs(), op.getRhs());
  return SubOp::create(b, op.getLhs(), MulOp::create(b, op.getRhs(), quotient));
}

static bool isForeignMatrix(Type type) {
  auto matrix = dyn_cast<MatrixType>(type);
  return matrix && !isNativeMatrix(matrix);
}

/// Leaves the operations on matrices that some target has.
static Value splitForeignMatrix(ImplicitLocOpBuilder &b, Operation *op) {
  return isForeignMatrix(op->getResult(0).getType()) ||
                 (isa<SelectOp>(op) && isAggregate(op->getOperand(0).getType()))
             ? splitMatrix(b, op)
             : Value();
}

static Value expandBooleanArithmetic(ImplicitLocOpBuilder &b, Operation *op) {
  auto compare = dyn_cast<CompareOp>(op);
  if (!getScalarType(op->getOperand(0).getType()).isInteger(1) ||
      (compare && llvm::is_contained({Predicate::Equal, Predicate::NotEqual},
                                     compare.getPredicate())))
    return {};
  return computeIn(b, op, b.getIntegerType(32, /*isSigned=*/true));
}

/// Only the targets that take addresses report faults.
static Value expandCheckIndex(ImplicitLocOpBuilder &b, IntrinsicOp op) {
  if (op.getIntrinsic() != Intrinsic::checkIndex ||
      getTargetInfo(op->getParentOfType<ModuleOp>()).bindings ==
          shader::BindingModel::Addresses)
    return {};
  return CompareOp::create(b, Predicate::Less, op.getOperand(0),
                           op.getOperand(1));
}

static Value expandIntrinsic(ImplicitLocOpBuilder &b, IntrinsicOp op) {
  if (op.getInputs().empty() || !mayBeNumeric(op.getOperand(0).getType()))
    return {};
  const IntrinsicInfo &info = op.getInfo();
  Type type = op.getInputs().front().getType();
  Type scalar = getScalarType(type);
  if (isa<MatrixType>(type) &&
      (info.signature == IntrinsicSignature::Elementwise ||
       info.signature == IntrinsicSignature::Classify))
    return split(b, op);
  if (info.id == Intrinsic::any || info.id == Intrinsic::all)
    return isa<VecType>(type) && getElementCount(type) > 1
               ? Value()
               : expandAnyOrAll(b, op);
  if (info.id == Intrinsic::dot &&
      (!isa<FloatType>(scalar) || getElementCount(type).value_or(1) == 1))
    return expandDot(b, op);
  if (needsNeighbours(op) && scalar.isF64())
    return expandDoubleDifference(b, op);
  if (needsNeighbours(op) && !scalar.isF32())
    return computeIn(b, op, b.getF32Type());
  if (llvm::any_of(op.getInputs().getTypes(), isForeignMatrix) ||
      isForeignMatrix(op.getResult(0).getType()))
    return expandMatrixIntrinsic(b, op);
  return {};
}

RewritePatternSet expansions::getCommonPatterns(MLIRContext *context) {
  RewritePatternSet patterns(context);
  // Matrices go first, so that the other patterns see scalars and vectors.
  addFor<NotOp, RemOp, AndOp, OrOp, XorOp, ShlOp, ShrOp, CompareOp, CastOp,
         SplatOp>(patterns, splitMatrix);
  addFor<NegOp, AddOp, SubOp, MulOp, DivOp, SelectOp>(patterns,
                                                      splitForeignMatrix);
  addFor<NegOp, AddOp, SubOp, MulOp, DivOp, RemOp, ShlOp, ShrOp, CompareOp>(
      patterns, expandBooleanArithmetic);
  add(patterns, expandSignedRemainder);
  add(patterns, expandCheckIndex);
  add(patterns, expandIntrinsic);
  patterns.add(expandBooleanSwitch);
  addIndexPatterns(patterns);
  return patterns;
}
