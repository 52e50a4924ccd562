// The simplifier's rules for operators. These create ops, which folders cannot.
// A constant operand of a commutative op is already on the right.

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Precision.h"
#include "ShaderDialect/Transforms/Optimize/ValueNames.h"
#include "Simplifier.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;

static bool isMinusOne(Value value) {
  Attribute constant = getConstant(value);
  if (auto elements = dyn_cast_if_present<ArrayAttr>(constant);
      elements && llvm::all_equal(elements))
    constant = elements[0];
  auto real = dyn_cast_if_present<FloatAttr>(constant);
  return real && real.getValueAsDouble() == -1;
}

static Predicate getInverse(Predicate predicate) {
  switch (predicate) {
  case Predicate::Equal:
    return Predicate::NotEqual;
  case Predicate::NotEqual:
    return Predicate::Equal;
  case Predicate::Less:
    return Predicate::GreaterEqual;
  case Predicate::LessEqual:
    return Predicate::Greater;
  case Predicate::Greater:
    return Predicate::LessEqual;
  case Predicate::GreaterEqual:
    return Predicate::Less;
  }
  llvm_unreachable("unknown predicate");
}

Value Simplifier::simplifyAdd(AddOp op) {
  Location loc = op.getLoc();
  if (auto negated = op.getRhs().getDefiningOp<NegOp>())
    return make<SubOp>(loc, op.getLhs(), negated.getInput());
  if (auto negated = op.getLhs().getDefiningOp<NegOp>())
    return make<SubOp>(loc, op.getRhs(), negated.getInput());

  // Moving constants outwards lets nearby indices share the rest of their sum.
  auto inner = op.getLhs().getDefiningOp<AddOp>();
  if (!inner || !getConstantInteger(inner.getRhs()))
    return {};
  if (getConstantInteger(op.getRhs()))
    return make<AddOp>(loc, inner.getLhs(),
                       make<AddOp>(loc, inner.getRhs(), op.getRhs()));
  if (!inner->hasOneUse())
    return {};
  Value rest = make<AddOp>(withoutValueNames(loc), inner.getLhs(), op.getRhs());
  return make<AddOp>(loc, rest, inner.getRhs());
}

Value Simplifier::simplifySub(SubOp op) {
  if (auto negated = op.getRhs().getDefiningOp<NegOp>())
    return make<AddOp>(op.getLoc(), op.getLhs(), negated.getInput());
  return {};
}

Value Simplifier::simplifyMul(MulOp op) {
  if (isMinusOne(op.getRhs()))
    return make<NegOp>(op.getLoc(), op.getLhs());
  auto lhs = op.getLhs().getDefiningOp<SplatOp>();
  auto rhs = op.getRhs().getDefiningOp<SplatOp>();
  if (lhs && rhs)
    return make<SplatOp>(
        op.getLoc(), op.getType(),
        make<MulOp>(op.getLoc(), lhs.getInput(), rhs.getInput()));
  return {};
}

Value Simplifier::simplifyNeg(NegOp op) {
  auto product = op.getInput().getDefiningOp<MulOp>();
  auto factor = product ? product.getLhs().getDefiningOp<NegOp>() : nullptr;
  if (!factor || !product->hasOneUse() || isPrecise(product))
    return {};
  return make<MulOp>(op.getLoc(), factor.getInput(), product.getRhs());
}

Value Simplifier::simplifyNot(NotOp op) {
  auto test = op.getInput().getDefiningOp<CompareOp>();
  if (!test || isFloatShaped(test.getLhs().getType()))
    return {};
  return make<CompareOp>(op.getLoc(), getInverse(test.getPredicate()),
                         test.getLhs(), test.getRhs());
}

Value Simplifier::simplifySelect(SelectOp op) {
  Location loc = op.getLoc();
  Value condition = op.getCondition();
  if (auto inverse = condition.getDefiningOp<NotOp>())
    return make<SelectOp>(loc, inverse.getInput(), op.getFalseValue(),
                          op.getTrueValue());
  if (!op.getType().isInteger(1))
    return {};
  if (std::optional<int64_t> truth = getConstantInteger(op.getTrueValue()))
    return *truth ? make<OrOp>(loc, condition, op.getFalseValue())
                  : make<AndOp>(loc, make<NotOp>(loc, condition),
                                op.getFalseValue());
  if (std::optional<int64_t> truth = getConstantInteger(op.getFalseValue()))
    return *truth
               ? make<OrOp>(loc, make<NotOp>(loc, condition), op.getTrueValue())
               : make<AndOp>(loc, condition, op.getTrueValue());
  return {};
}

Value Simplifier::simplifyArithmetic(Operation *op) {
  if (isPrecise(op))
    return {};
  return TypeSwitch<Operation *, Value>(op)
      .Case([&](MulOp mul) { return simplifyMul(mul); })
      .Case([&](AddOp add) { return simplifyAdd(add); })
      .Case([&](SubOp sub) { return simplifySub(sub); })
      .Case([&](NegOp neg) { return simplifyNeg(neg); })
      .Case([&](NotOp inverse) { return simplifyNot(inverse); })
      .Case([&](SelectOp select) { return simplifySelect(select); })
      .Default(Value());
}
