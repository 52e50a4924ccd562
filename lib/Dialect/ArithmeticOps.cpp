// Constants, operators, conversions and intrinsics.

#include "ShaderDialect/Dialect/ArithmeticOps.h"

#include "ShaderDialect/Dialect/Intrinsics.h"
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

void IntrinsicOp::build(OpBuilder &builder, OperationState &state,
                        TypeRange resultTypes, StringRef name,
                        ValueRange inputs) {
  const IntrinsicInfo *info = lookupIntrinsic(name);
  if (!info)
    llvm::reportFatalInternalError("no intrinsic is called " + name);
  build(builder, state, resultTypes,
        IntrinsicAttr::get(builder.getContext(), info), inputs);
}

StringRef IntrinsicOp::getIntrinsicName() { return getInfo().name; }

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

LogicalResult IntrinsicOp::verify() {
  const IntrinsicInfo &info = getInfo();
  if (getInputs().size() != info.arity)
    return emitOpError() << info.name << " takes " << info.arity << " inputs";
  if (info.signature == IntrinsicSignature::Other)
    return success();
  if (!llvm::all_equal(getInputs().getTypes()) || getNumResults() != 1)
    return emitOpError() << info.name
                         << " takes inputs of one type, and has one result";

  Type input = getInputs().front().getType();
  Type result = getResult(0).getType();
  bool fits = result == input;
  if (info.signature == IntrinsicSignature::Classify)
    fits = haveSameShape(input, result);
  else if (info.signature == IntrinsicSignature::Reduce)
    fits = isGenericType(input) || result == getScalarType(input);
  if (!fits)
    return emitOpError() << info.name << " of " << input << " cannot give "
                         << result;
  return success();
}

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/ArithmeticOps.cpp.inc"

void SlangIRDialect::registerArithmeticOps() {
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/ArithmeticOps.cpp.inc"
      >();
}
