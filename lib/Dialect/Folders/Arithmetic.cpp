// The folders of the operators.
//
// Float identities may lose the sign of a zero, as Vulkan and D3D allow, but
// never a NaN or an infinity: `x * 0` stays. A precise op loses nothing.

#include "Scalars.h"
#include "ShaderDialect/Dialect/ArithmeticOps.h"
#include "ShaderDialect/Dialect/Precision.h"
#include "ShaderDialect/Support/IntegerOperators.h"

#include "llvm/ADT/APSInt.h"

using namespace mlir;
using namespace mlir::slangir;

using shader::IntegerOperator;
using IntegerFolder =
    function_ref<std::optional<APInt>(const APInt &, const APInt &)>;
using FloatFolder = function_ref<APFloat(APFloat, const APFloat &)>;

static Attribute foldBinary(Type type, ArrayRef<Attribute> operands,
                            IntegerFolder onIntegers,
                            FloatFolder onFloats = nullptr) {
  return foldEachScalar(type, operands, [&](ArrayRef<Attribute> scalars) {
    if (auto lhs = dyn_cast<FloatAttr>(scalars[0]))
      return Attribute(FloatAttr::get(
          lhs.getType(),
          onFloats(lhs.getValue(), cast<FloatAttr>(scalars[1]).getValue())));
    auto lhs = cast<IntegerAttr>(scalars[0]);
    std::optional<APInt> result =
        onIntegers(lhs.getValue(), cast<IntegerAttr>(scalars[1]).getValue());
    return result ? IntegerAttr::get(lhs.getType(), *result) : Attribute();
  });
}

/// The operand of a commutative `op` beside one that `isIdentity`, or null.
static Value dropIdentity(Operation *op, ArrayRef<Attribute> operands,
                          function_ref<bool(Attribute)> isIdentity) {
  if (isIdentity(operands[1]))
    return op->getOperand(0);
  return isIdentity(operands[0]) ? op->getOperand(1) : Value();
}

/// The operand that `absorbs` the other, or null.
static Attribute findAbsorbing(ArrayRef<Attribute> operands,
                               function_ref<bool(Attribute)> absorbs) {
  const auto *found = llvm::find_if(operands, absorbs);
  return found == operands.end() ? Attribute() : *found;
}

static bool isSigned(Type type) {
  return getScalarType(type).isSignedInteger();
}

/// Folds the binary `op`, which applies `integral` to integers.
static Attribute foldOperator(Operation *op, ArrayRef<Attribute> operands,
                              IntegerOperator integral,
                              FloatFolder onFloats = nullptr) {
  Type type = op->getResult(0).getType();
  auto onIntegers = [&](const APInt &lhs, const APInt &rhs) {
    return shader::applyIntegerOperator(integral, lhs, rhs, isSigned(type));
  };
  return foldBinary(type, operands, onIntegers, onFloats);
}

static bool isIntegral(Type type) {
  return isa<IntegerType>(getScalarType(type));
}

OpFoldResult NegOp::fold(FoldAdaptor adaptor) {
  if (auto inner = getInput().getDefiningOp<NegOp>())
    return inner.getInput();
  return foldEachScalar(
      getType(), adaptor.getInput(), [](ArrayRef<Attribute> scalars) {
        if (auto real = dyn_cast<FloatAttr>(scalars[0]))
          return Attribute(FloatAttr::get(real.getType(), -real.getValue()));
        auto integer = cast<IntegerAttr>(scalars[0]);
        return Attribute(
            IntegerAttr::get(integer.getType(), -integer.getValue()));
      });
}

OpFoldResult NotOp::fold(FoldAdaptor adaptor) {
  if (auto inner = getInput().getDefiningOp<NotOp>())
    return inner.getInput();
  return foldEachScalar(
      getType(), adaptor.getInput(), [](ArrayRef<Attribute> scalars) {
        auto integer = cast<IntegerAttr>(scalars[0]);
        return IntegerAttr::get(integer.getType(), ~integer.getValue());
      });
}

OpFoldResult AddOp::fold(FoldAdaptor adaptor) {
  if (Value other = dropIdentity(*this, adaptor.getOperands(), isZeroConstant);
      other && !isPrecise(*this))
    return other;
  return foldBinary(getType(), adaptor.getOperands(), std::plus<>(),
                    std::plus<>());
}

OpFoldResult SubOp::fold(FoldAdaptor adaptor) {
  if (isZeroConstant(adaptor.getRhs()) && !isPrecise(*this))
    return getLhs();
  if (getLhs() == getRhs() && isIntegral(getType()))
    return getZeroConstant(getType());
  return foldBinary(getType(), adaptor.getOperands(), std::minus<>(),
                    std::minus<>());
}

OpFoldResult MulOp::fold(FoldAdaptor adaptor) {
  if (Value other = dropIdentity(*this, adaptor.getOperands(), isOneConstant))
    return other;
  Attribute zero = findAbsorbing(adaptor.getOperands(), isZeroConstant);
  if (zero && isIntegral(getType()))
    return zero;
  return foldBinary(getType(), adaptor.getOperands(), std::multiplies<>(),
                    std::multiplies<>());
}

OpFoldResult DivOp::fold(FoldAdaptor adaptor) {
  if (isOneConstant(adaptor.getRhs()))
    return getLhs();
  return foldOperator(*this, adaptor.getOperands(), IntegerOperator::Divide,
                      std::divides<>());
}

OpFoldResult RemOp::fold(FoldAdaptor adaptor) {
  return foldOperator(*this, adaptor.getOperands(), IntegerOperator::Remainder,
                      [](APFloat lhs, const APFloat &rhs) {
                        lhs.mod(rhs);
                        return lhs;
                      });
}

OpFoldResult AndOp::fold(FoldAdaptor adaptor) {
  if (Attribute zero = findAbsorbing(adaptor.getOperands(), isZeroConstant))
    return zero;
  if (Value other =
          dropIdentity(*this, adaptor.getOperands(), isAllOnesConstant))
    return other;
  if (getLhs() == getRhs())
    return getLhs();
  return foldOperator(*this, adaptor.getOperands(), IntegerOperator::And);
}

OpFoldResult OrOp::fold(FoldAdaptor adaptor) {
  if (Attribute ones = findAbsorbing(adaptor.getOperands(), isAllOnesConstant))
    return ones;
  if (Value other = dropIdentity(*this, adaptor.getOperands(), isZeroConstant))
    return other;
  if (getLhs() == getRhs())
    return getLhs();
  return foldOperator(*this, adaptor.getOperands(), IntegerOperator::Or);
}

OpFoldResult XorOp::fold(FoldAdaptor adaptor) {
  if (Value other = dropIdentity(*this, adaptor.getOperands(), isZeroConstant))
    return other;
  return foldOperator(*this, adaptor.getOperands(), IntegerOperator::Xor);
}

OpFoldResult ShlOp::fold(FoldAdaptor adaptor) {
  if (isZeroConstant(adaptor.getRhs()))
    return getLhs();
  return foldOperator(*this, adaptor.getOperands(), IntegerOperator::ShiftLeft);
}

OpFoldResult ShrOp::fold(FoldAdaptor adaptor) {
  if (isZeroConstant(adaptor.getRhs()))
    return getLhs();
  return foldOperator(*this, adaptor.getOperands(),
                      IntegerOperator::ShiftRight);
}

template <typename Number>
static bool holds(Predicate predicate, const Number &lhs, const Number &rhs) {
  switch (predicate) {
  case Predicate::Equal:
    return lhs == rhs;
  case Predicate::NotEqual:
    return lhs != rhs;
  case Predicate::Less:
    return lhs < rhs;
  case Predicate::LessEqual:
    return lhs <= rhs;
  case Predicate::Greater:
    return lhs > rhs;
  case Predicate::GreaterEqual:
    return lhs >= rhs;
  }
  llvm_unreachable("unknown predicate");
}

OpFoldResult CompareOp::fold(FoldAdaptor adaptor) {
  Type type = getLhs().getType();
  if (getLhs() == getRhs() && type.isInteger())
    return BoolAttr::get(getContext(), holds(getPredicate(), 0, 0));
  if (type.isUnsignedInteger() && isZeroConstant(adaptor.getRhs()) &&
      (getPredicate() == Predicate::GreaterEqual ||
       getPredicate() == Predicate::Less))
    return BoolAttr::get(getContext(), holds(getPredicate(), 0, 0));
  auto toInteger = [&](Attribute scalar) {
    return APSInt(cast<IntegerAttr>(scalar).getValue(), !isSigned(type));
  };
  return foldEachScalar(
      type, adaptor.getOperands(), [&](ArrayRef<Attribute> scalars) {
        auto real = dyn_cast<FloatAttr>(scalars[0]);
        return BoolAttr::get(
            getContext(), real ? holds(getPredicate(), real.getValue(),
                                       cast<FloatAttr>(scalars[1]).getValue())
                               : holds(getPredicate(), toInteger(scalars[0]),
                                       toInteger(scalars[1])));
      });
}

OpFoldResult SelectOp::fold(FoldAdaptor adaptor) {
  if (isOneConstant(adaptor.getCondition()) ||
      getTrueValue() == getFalseValue() ||
      isa_and_present<UndefAttr>(adaptor.getFalseValue()))
    return getTrueValue();
  if (isZeroConstant(adaptor.getCondition()) ||
      isa_and_present<UndefAttr>(adaptor.getTrueValue()))
    return getFalseValue();
  if (getType() == getCondition().getType() &&
      isOneConstant(adaptor.getTrueValue()) &&
      isZeroConstant(adaptor.getFalseValue()))
    return getCondition();
  return {};
}
