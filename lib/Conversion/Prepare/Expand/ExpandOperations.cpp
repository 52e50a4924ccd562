// Rewrites the operations that a target lacks in terms of those that it has.
// An expansion may itself use such operations, so the ops that it builds are
// examined in turn.

#include "Expansions.h"

#include "ShaderDialect/Conversion/LegalForm.h"
#include "ShaderDialect/Conversion/Passes.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Precision.h"
#include "ShaderDialect/Layout/MemoryLayout.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_EXPANDOPERATIONSPASS
#include "ShaderDialect/Conversion/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::expansions;
using shader::Target;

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

/// Computes `op` with `to` in place of the scalar type of its first operand.
static Value computeIn(ImplicitLocOpBuilder &b, Operation *op, Type to) {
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

/// Vulkan and GLSL leave a negative operand of an integer remainder undefined.
static Value expandRemainder(ImplicitLocOpBuilder &b, RemOp op) {
  Value quotient = DivOp::create(b, op.getLhs(), op.getRhs());
  if (isFloatShaped(op.getType()))
    quotient = IntrinsicOp::create(b, op.getType(), Intrinsic::trunc, quotient)
                   .getResult(0);
  return SubOp::create(b, op.getLhs(), MulOp::create(b, op.getRhs(), quotient));
}

//===----------------------------------------------------------------------===//
// What each target lacks
//===----------------------------------------------------------------------===//

static bool isForeignMatrix(Type type) {
  auto matrix = dyn_cast<MatrixType>(type);
  return matrix && !isNativeMatrix(matrix);
}

static bool takesDoublesInHLSL(const IntrinsicInfo &info) {
  return info.effect != IntrinsicEffect::Pure || info.id == Intrinsic::abs ||
         info.id == Intrinsic::fma;
}

static Value expandIntrinsic(ImplicitLocOpBuilder &b, IntrinsicOp op,
                             Target target) {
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
    return expandAnyOrAll(b, op);
  if (info.id == Intrinsic::dot &&
      (!isa<FloatType>(scalar) || getElementCount(type).value_or(1) == 1))
    return expandDot(b, op);
  if (scalar.isF64() && target == Target::HLSL && !takesDoublesInHLSL(info)) {
    if (Value exact = expandExactDouble(b, op))
      return exact;
    if (info.id == Intrinsic::isnan)
      return computeIn(b, op, b.getF32Type());
    return info.id == Intrinsic::dot ? expandDot(b, op)
                                     : expandMatrixIntrinsic(b, op);
  }
  if (target == Target::HLSL && scalar.isSignedInteger() &&
      llvm::is_contained({Intrinsic::WaveActiveBitAnd,
                          Intrinsic::WaveActiveBitOr,
                          Intrinsic::WaveActiveBitXor},
                         info.id))
    return computeIn(
        b, op,
        b.getIntegerType(scalar.getIntOrFloatBitWidth(), /*isSigned=*/false));
  if (needsNeighbours(op) && scalar.isF64())
    return expandDoubleDifference(b, op);
  if (needsNeighbours(op) && !scalar.isF32())
    return computeIn(b, op, b.getF32Type());
  if (llvm::any_of(op.getInputs().getTypes(), isForeignMatrix) ||
      isForeignMatrix(op.getResult(0).getType()))
    return expandMatrixIntrinsic(b, op);
  return {};
}

static bool isElementwise(Operation *op) {
  return isa<NegOp, NotOp, AddOp, SubOp, MulOp, DivOp, RemOp, AndOp, OrOp,
             XorOp, ShlOp, ShrOp, CompareOp, SelectOp, CastOp, SplatOp>(op);
}

static bool hasMatrixForm(Operation *op, MatrixType type, Target target) {
  if (target == Target::SPIRV || !isNativeMatrix(type))
    return false;
  if (auto choice = dyn_cast<SelectOp>(op))
    return !isAggregate(choice.getCondition().getType());
  // glslang takes HLSL's `*` of two matrices for their product.
  if (isa<MulOp>(op))
    return target == Target::GLSL;
  return isa<NegOp, AddOp, SubOp, DivOp>(op);
}

static bool treatsBooleansAsNumbers(Operation *op) {
  if (auto compare = dyn_cast<CompareOp>(op))
    return compare.getPredicate() != Predicate::Equal &&
           compare.getPredicate() != Predicate::NotEqual;
  return isa<NegOp, AddOp, SubOp, MulOp, DivOp, RemOp, ShlOp, ShrOp>(op);
}

static Value expandElementwise(ImplicitLocOpBuilder &b, Operation *op,
                               Target target) {
  Type type = op->getResult(0).getType();
  if (auto matrix = dyn_cast<MatrixType>(type))
    return hasMatrixForm(op, matrix, target) ? Value() : split(b, op);
  if (auto choice = dyn_cast<SelectOp>(op)) {
    if (isa<ArrayType, StructType>(type) && target != Target::GLSL)
      return expandSelect(b, choice);
    // Before HLSL 2021 this is `?:`, and from then on `select`.
    bool isPerScalar = isAggregate(choice.getCondition().getType());
    return isPerScalar && target == Target::HLSL ? split(b, op) : Value();
  }
  Type scalar = getScalarType(op->getOperand(0).getType());
  if (scalar.isInteger(1) && treatsBooleansAsNumbers(op))
    return computeIn(b, op, b.getIntegerType(32, /*isSigned=*/true));
  if (scalar.isInteger(1) && isa<AndOp, OrOp>(op) && isAggregate(type) &&
      target == Target::GLSL)
    return computeIn(b, op, b.getIntegerType(32, /*isSigned=*/false));
  if (auto remainder = dyn_cast<RemOp>(op))
    if (scalar.isSignedInteger() ||
        (isa<FloatType>(scalar) && target != Target::SPIRV))
      return expandRemainder(b, remainder);
  return {};
}

/// The value that replaces `op`, or null if `target` has the operation.
static Value expand(ImplicitLocOpBuilder &b, Operation *op, Target target) {
  if (isElementwise(op))
    return expandElementwise(b, op, target);
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    return expandIntrinsic(b, intrinsic, target);
  if (auto cast = dyn_cast<BitcastOp>(op); cast && target != Target::SPIRV)
    return expandBitcast(b, cast);
  auto atomic = dyn_cast<AtomicOp>(op);
  if (atomic && target == Target::HLSL && atomic.getType().isF32() &&
      llvm::is_contained({AtomicKind::Load, AtomicKind::Add, AtomicKind::Sub,
                          AtomicKind::Min, AtomicKind::Max},
                         atomic.getKind()))
    return expandFloatAtomic(b, atomic);
  return {};
}

/// Generic code is left for the conversion to refuse.
static bool hasKnownShape(Type type) {
  if (auto matrix = dyn_cast<MatrixType>(type))
    return getElementCount(matrix) > 0 && hasKnownShape(matrix.getRowType());
  return !isa<VecType>(type) || getElementCount(type) > 0;
}

namespace {

struct ExpandOperationsPass
    : slangir::impl::ExpandOperationsPassBase<ExpandOperationsPass> {
  using Base::Base;

  void runOnOperation() override {
    if (target == Target::HLSL)
      deriveWaveIndices(getOperation());
    expandRegions(getOperation());
  }

  void expandRegions(Operation *parent) {
    for (Region &region : parent->getRegions())
      for (Block &block : region)
        for (auto at = block.begin(); at != block.end();)
          at = visit(&*at);
  }

  /// Returns whether the ops before `op` now do its work.
  bool replace(Operation *op) {
    if (auto choice = dyn_cast<SwitchOp>(op)) {
      Type type = choice.getSelector().getType();
      if (type.isInteger(1) ||
          (target == Target::GLSL && type.isInteger() && !type.isInteger(32)))
        renumberCases(choice);
    }
    // Only the last value of an expansion is the variable that has the name.
    auto name = dyn_cast<NameLoc>(op->getLoc());
    ImplicitLocOpBuilder builder(name ? name.getChildLoc() : op->getLoc(), op);
    if (auto store = dyn_cast<StoreOp>(op))
      return target != Target::SPIRV && expandFill(builder, store);
    if (op->getNumResults() != 1 ||
        !llvm::all_of(op->getOperandTypes(), hasKnownShape) ||
        !hasKnownShape(op->getResult(0).getType()))
      return false;
    Operation *previous = op->getPrevNode();
    PrecisionScope precision(builder, op);
    Value replacement = expand(builder, op, target);
    if (!replacement)
      return false;
    if (name && op->getPrevNode() != previous)
      op->getPrevNode()->setLoc(name);
    op->getResult(0).replaceAllUsesWith(replacement);
    return true;
  }

  /// Returns where to go on.
  Block::iterator visit(Operation *op) {
    expandRegions(op);
    legalizeIndices(op);
    Block *block = op->getBlock();
    Operation *previous = op->getPrevNode();
    if (!replace(op))
      return std::next(op->getIterator());
    op->erase();
    return previous ? std::next(previous->getIterator()) : block->begin();
  }
};

} // namespace
