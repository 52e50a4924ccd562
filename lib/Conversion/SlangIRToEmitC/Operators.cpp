// Builds the expressions for operators, comparisons and choices.

#include "ShaderDialect/Conversion/SlangIRToEmitC/Converter.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/EmitSL/Ops.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::to_emitc;

/// The scalar that fills the vector `value`, or null. An operator broadcasts it
/// by itself, as in `v * 2.0`.
Value Converter::getScalarIfSplat(Value value) {
  auto type = dyn_cast<VecType>(value.getType());
  if (!type || variables->get(value))
    return {};
  if (auto splat = value.getDefiningOp<SplatOp>())
    return get(splat.getInput());
  Attribute constant = getConstant(value);
  auto elements = dyn_cast_if_present<ArrayAttr>(constant);
  if (!constant || (elements && !llvm::all_equal(elements)))
    return {};
  Type scalar = type.getElementType();
  return b.literal(scalar, spelling.getConstant(
                               getConstantElement(constant, type, 0), scalar));
}

static Predicate invert(Predicate predicate) {
  using enum Predicate;
  static constexpr Predicate opposites[] = {NotEqual, Equal,     GreaterEqual,
                                            Greater,  LessEqual, Less};
  return opposites[llvm::to_underlying(predicate)];
}

Value Converter::getCondition(Value value, bool negated) {
  if (!negated)
    return get(value);
  if (!variables->get(value)) {
    if (auto inverse = value.getDefiningOp<NotOp>())
      return get(inverse.getInput());
    // With a NaN, `!(a < b)` is not `a >= b`.
    if (auto compare = value.getDefiningOp<CompareOp>())
      if (!isFloatShaped(compare.getLhs().getType()) ||
          compare.getPredicate() <= Predicate::NotEqual)
        return computeComparison(compare, invert(compare.getPredicate()));
  }
  return emitc::LogicalNotOp::create(b, b.getI1Type(), get(value));
}

Value Converter::computeLogic(Operation *op) {
  Type type = op->getResult(0).getType();
  bool isScalar = !isAggregate(type);
  if (auto inverse = dyn_cast<NotOp>(op)) {
    if (isScalar)
      return getCondition(inverse.getInput(), /*negated=*/true);
    return b.format(type, "(!$0)", get(inverse.getInput()));
  }
  SmallVector<Value, 4> operands = get(op->getOperands());
  if (isa<XorOp>(op))
    return emitc::CmpOp::create(b, b.convertType(type), emitc::CmpPredicate::ne,
                                operands[0], operands[1]);
  // `&&` and `||` take only scalars.
  if (!isScalar)
    return b.format(type, isa<AndOp>(op) ? "($0 & $1)" : "($0 | $1)", operands);
  if (isa<AndOp>(op))
    return emitc::LogicalAndOp::create(b, b.getI1Type(), operands[0],
                                       operands[1]);
  return emitc::LogicalOrOp::create(b, b.getI1Type(), operands[0], operands[1]);
}

static StringRef getOperatorName(Operation *op, bool flipsSign) {
  auto is = [](StringRef name) { return [=](Operation *) { return name; }; };
  StringRef add = emitc::AddOp::getOperationName();
  StringRef sub = emitc::SubOp::getOperationName();
  return TypeSwitch<Operation *, StringRef>(op)
      .Case<AddOp>(is(flipsSign ? sub : add))
      .Case<SubOp>(is(flipsSign ? add : sub))
      .Case<MulOp>(is(emitc::MulOp::getOperationName()))
      .Case<DivOp>(is(emitc::DivOp::getOperationName()))
      .Case<RemOp>(is(emitc::RemOp::getOperationName()))
      .Case<AndOp>(is(emitc::BitwiseAndOp::getOperationName()))
      .Case<OrOp>(is(emitc::BitwiseOrOp::getOperationName()))
      .Case<XorOp>(is(emitc::BitwiseXorOp::getOperationName()))
      .Case<ShlOp>(is(emitc::BitwiseLeftShiftOp::getOperationName()))
      .Default(is(emitc::BitwiseRightShiftOp::getOperationName()));
}

Value Converter::computeOperator(Operation *op) {
  Type source = op->getResult(0).getType(), type = b.convertType(source);
  if (getScalarType(source).isInteger(1) && isa<NotOp, AndOp, OrOp, XorOp>(op))
    return computeLogic(op);
  if (isa<NegOp>(op))
    return emitc::UnaryMinusOp::create(b, type, get(op->getOperand(0)));
  if (isa<NotOp>(op))
    return emitc::BitwiseNotOp::create(b, type, get(op->getOperand(0)));

  Value rhs = getScalarIfSplat(op->getOperand(1));
  Value lhs = rhs || isa<ShlOp, ShrOp>(op)
                  ? Value()
                  : getScalarIfSplat(op->getOperand(0));
  lhs = lhs ? lhs : get(op->getOperand(0));
  rhs = rhs ? rhs : get(op->getOperand(1));
  // `x + -1.0` reads better as `x - 1.0`.
  auto number = rhs.getDefiningOp<emitc::LiteralOp>();
  bool flips =
      isa<AddOp, SubOp>(op) && number && number.getValue().starts_with("-");
  if (flips)
    number.setValue(number.getValue().drop_front());
  OperationState state(b.getLoc(), getOperatorName(op, flips), {lhs, rhs},
                       type);
  return b.OpBuilder::create(state)->getResult(0);
}

Value Converter::multiplyInReverse(IntrinsicOp op) {
  SmallVector<Value, 4> factors = get({op.getOperand(1), op.getOperand(0)});
  return emitc::MulOp::create(b, b.convertType(op.getResult(0).getType()),
                              factors[0], factors[1]);
}

Value Converter::computeComparison(CompareOp op, Predicate predicate) {
  SmallVector<Value, 4> operands = get(op->getOperands());
  // The two enumerations have the same order.
  return emitc::CmpOp::create(b, b.convertType(op.getType()),
                              static_cast<emitc::CmpPredicate>(predicate),
                              operands[0], operands[1]);
}

Value Converter::choose(Type type, Value condition, Value ifTrue,
                        Value ifFalse) {
  if (type.isInteger(1)) {
    // With one side constant, it is `&&` or `||`.
    std::optional<int64_t> onTrue = getConstantInteger(ifTrue);
    std::optional<int64_t> known =
        onTrue ? onTrue : getConstantInteger(ifFalse);
    if (known) {
      Value lhs = getCondition(condition, onTrue.has_value() != (*known != 0));
      Value rhs = get(onTrue ? ifFalse : ifTrue);
      if (*known)
        return emitc::LogicalOrOp::create(b, b.getI1Type(), lhs, rhs);
      return emitc::LogicalAndOp::create(b, b.getI1Type(), lhs, rhs);
    }
  }
  SmallVector<Value, 4> operands = get({condition, ifTrue, ifFalse});
  return language->choose(type, operands[0], operands[1], operands[2]);
}

Value Converter::compute(SelectOp op) {
  if (!isAggregate(op.getCondition().getType()))
    return choose(op.getType(), op.getCondition(), op.getTrueValue(),
                  op.getFalseValue());
  return b.call(op.getType(), "select", get(op->getOperands()));
}

bool to_emitc::reinterpretsFloat(BitcastOp op) {
  Type from = getScalarType(op.getInput().getType()),
       to = getScalarType(op.getType());
  return from != to && (isa<FloatType>(from) || isa<FloatType>(to));
}
