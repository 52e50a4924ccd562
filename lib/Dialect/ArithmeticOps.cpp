// Constants, operators, conversions and intrinsics.

#include "ShaderDialect/Dialect/ArithmeticOps.h"

#include "Syntax.h"

using namespace mlir;
using namespace mlir::slangir;

/// Whether two numeric types differ in their scalar alone, as far as is known.
static bool haveSameShape(Type lhs, Type rhs) {
  return isGenericType(lhs) || isGenericType(rhs) ||
         withScalarType(lhs, getScalarType(rhs)) == rhs;
}

//===----------------------------------------------------------------------===//
// Operators
//===----------------------------------------------------------------------===//

Linearity MulOp::getLinearity() { return Linearity::Bilinear; }
Linearity DivOp::getLinearity() { return Linearity::LinearInFirst; }

Linearity CastOp::getLinearity() {
  return isFloatShaped(getInput().getType()) && isFloatShaped(getType())
             ? Linearity::Linear
             : Linearity::None;
}

void CompareOp::build(OpBuilder &builder, OperationState &state,
                      Predicate predicate, Value lhs, Value rhs) {
  build(builder, state, withScalarType(lhs.getType(), builder.getI1Type()),
        predicate, lhs, rhs);
}

LogicalResult CompareOp::verify() {
  Type operand = getLhs().getType();
  if (!mayBeNumeric(operand) && !isa<PointerType>(operand))
    return emitOpError("cannot compare values of type ") << operand;
  if (!getScalarType(getType()).isSignlessInteger(1) ||
      !haveSameShape(operand, getType()))
    return emitOpError("must give a Boolean for each scalar");
  return success();
}

LogicalResult SelectOp::verify() {
  Type condition = getCondition().getType();
  if (!getScalarType(condition).isSignlessInteger(1) ||
      (isAggregate(condition) && !haveSameShape(condition, getType())))
    return emitOpError("needs one Boolean, or one for each scalar");
  return success();
}

LogicalResult CastOp::verify() {
  if (!haveSameShape(getInput().getType(), getType()))
    return emitOpError("cannot change the shape");
  return success();
}

//===----------------------------------------------------------------------===//
// IntrinsicOp
//===----------------------------------------------------------------------===//

Linearity IntrinsicOp::getLinearity() { return getInfo().linearity; }

Value IntrinsicOp::getMemory() {
  return getNumOperands() != 0 && isa<RefType>(getOperand(0).getType())
             ? getOperand(0)
             : Value();
}

void IntrinsicOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  // As a read, a convergent op may go if unused, but cannot move.
  if (getInfo().effect != IntrinsicEffect::Pure)
    effects.emplace_back(MemoryEffects::Read::get());
  if (getInfo().effect == IntrinsicEffect::Write)
    effects.emplace_back(MemoryEffects::Write::get());
}

Speculation::Speculatability IntrinsicOp::getSpeculatability() {
  return getInfo().effect == IntrinsicEffect::Pure
             ? Speculation::Speculatable
             : Speculation::NotSpeculatable;
}

/// The transpose of `matrix`, which may be null.
static MatrixType getTransposed(MatrixType matrix) {
  return matrix ? MatrixType::get(matrix.getContext(), matrix.getElementType(),
                                  matrix.getColumnsAttr(), matrix.getRowsAttr())
                : nullptr;
}

/// Whether a `row` times a `matrix`, which may be null, is a `result`.
static bool isRowProduct(Type row, MatrixType matrix, Type result) {
  return matrix && row == getTransposed(matrix).getRowType() &&
         result == matrix.getRowType();
}

static bool fitsSignature(IntrinsicSignature signature, TypeRange inputs,
                          Type result) {
  Type first = inputs.front(), last = inputs.back();
  auto left = dyn_cast<MatrixType>(first), right = dyn_cast<MatrixType>(last);
  switch (signature) {
  case IntrinsicSignature::Elementwise:
  case IntrinsicSignature::Geometric:
    return llvm::all_equal(inputs) && result == first;
  case IntrinsicSignature::Classify:
    return llvm::all_equal(inputs) && haveSameShape(first, result);
  case IntrinsicSignature::Reduce:
    return llvm::all_equal(inputs) &&
           (isGenericType(first) || result == getScalarType(first));
  case IntrinsicSignature::Scaled:
    return llvm::all_equal(inputs.drop_back()) && result == first &&
           last == getScalarType(first);
  case IntrinsicSignature::Transposed:
    return result == getTransposed(left);
  case IntrinsicSignature::MatrixVector:
    return isRowProduct(last, getTransposed(left), result);
  case IntrinsicSignature::VectorMatrix:
    return isRowProduct(first, right, result);
  case IntrinsicSignature::MatrixMatrix: {
    auto product = dyn_cast<MatrixType>(result);
    return left && product && left.getRowsAttr() == product.getRowsAttr() &&
           isRowProduct(left.getRowType(), right, product.getRowType());
  }
  case IntrinsicSignature::Other:
    return true;
  }
  llvm_unreachable("unknown signature");
}

LogicalResult IntrinsicOp::verify() {
  const IntrinsicInfo &info = getInfo();
  if (getInputs().size() != info.arity)
    return emitOpError() << info.name << " takes " << info.arity << " inputs";
  if (info.signature == IntrinsicSignature::Other)
    return success();
  if (getNumResults() != 1)
    return emitOpError() << info.name << " has one result";
  Type result = getResult(0).getType();
  if (!fitsSignature(info.signature, getOperandTypes(), result))
    return emitOpError() << info.name << " of " << getOperandTypes()
                         << " cannot give " << result;
  return success();
}

/// The type of every scalar in `type`, or null if they differ.
static Type getOnlyScalarType(Type type) {
  Type only;
  bool isMixed = holdsType(type, [&](Type part) {
    if (isa<StructType, ArrayType>(part))
      return false;
    Type previous = std::exchange(only, getScalarType(part));
    return previous && previous != only;
  });
  return isMixed ? Type() : only;
}

bool BitcastOp::keepsFloats() {
  Type scalar = getOnlyScalarType(getType());
  return isa_and_present<FloatType>(scalar) &&
         scalar == getOnlyScalarType(getInput().getType());
}

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/ArithmeticOps.cpp.inc"

void SlangIRDialect::registerArithmeticOps() {
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/ArithmeticOps.cpp.inc"
      >();
}
