// Arithmetic that emits ops.

#include "Term.h"

#include "ShaderDialect/Dialect/Constants.h"

namespace mlir::slangir::autodiff {

Term Term::constant(double number) const {
  return {*builder, Term(number).as(*builder, getType())};
}

Term Term::operator[](int64_t index) const {
  if (isZero())
    return {};
  return {*builder, ExtractOp::create(*builder, value, PathRef{index})};
}

Value Term::as(Builder &builder, Type type) const {
  if (!value)
    return createSplatConstant(builder, builder.getLoc(), type,
                               literal.value_or(0));
  return value.getType() == type ? value
                                 : SplatOp::create(builder, type, value);
}

Type getWideType(Type type) {
  auto scalar = dyn_cast<FloatType>(getScalarType(type));
  return scalar && scalar.getWidth() < 32
             ? withScalarType(type, Float32Type::get(type.getContext()))
             : type;
}

Term widen(Builder &builder, Value value) {
  Type wide = getWideType(value.getType());
  return {builder, wide == value.getType()
                       ? value
                       : CastOp::create(builder, wide, value)};
}

static bool allFloatsPass(Attribute constant, bool (APFloat::*test)() const) {
  if (auto elements = dyn_cast<ArrayAttr>(constant))
    return llvm::all_of(elements, [&](Attribute element) {
      return allFloatsPass(element, test);
    });
  if (auto real = dyn_cast<FloatAttr>(constant))
    return (real.getValue().*test)();
  return isa<IntegerAttr>(constant) || (APFloat(0.0).*test)();
}

bool isConstantOf(Value value, bool (APFloat::*test)() const) {
  Attribute constant = getConstant(value);
  return constant && allFloatsPass(constant, test);
}

/// The term whose type the others take.
static Term findWidest(ArrayRef<Term> terms) {
  Term widest;
  for (Term term : terms)
    if (term.getValue() && (widest.isZero() || isAggregate(term.getType())))
      widest = term;
  return widest;
}

template <typename Op, typename... Leading>
static Term combine(Term lhs, Term rhs, Leading... leading) {
  Term widest = findWidest({lhs, rhs});
  Builder &builder = widest.getBuilder();
  Value left = lhs.as(builder, widest.getType());
  Value right = rhs.as(builder, widest.getType());
  return {builder, Op::create(builder, leading..., left, right)};
}

Term operator-(Term x) {
  if (x.isZero())
    return {};
  return {x.getBuilder(), NegOp::create(x.getBuilder(), x.getValue())};
}

Term operator+(Term lhs, Term rhs) {
  if (lhs.isZero() || rhs.isZero())
    return lhs.isZero() ? rhs : lhs;
  return combine<AddOp>(lhs, rhs);
}

Term operator-(Term lhs, Term rhs) {
  if (lhs.isZero() || rhs.isZero())
    return lhs.isZero() ? -rhs : lhs;
  return combine<SubOp>(lhs, rhs);
}

Term operator*(Term lhs, Term rhs) {
  return lhs.isZero() || rhs.isZero() ? Term() : combine<MulOp>(lhs, rhs);
}

Term operator/(Term lhs, Term rhs) {
  return lhs.isZero() ? Term() : combine<DivOp>(lhs, rhs);
}

Term operator%(Term lhs, Term rhs) { return combine<RemOp>(lhs, rhs); }
Term operator&(Term lhs, Term rhs) { return combine<AndOp>(lhs, rhs); }
Term operator|(Term lhs, Term rhs) { return combine<OrOp>(lhs, rhs); }

Term operator!(Term x) {
  return {x.getBuilder(), NotOp::create(x.getBuilder(), x.getValue())};
}

Term operator<(Term lhs, Term rhs) {
  return combine<CompareOp>(lhs, rhs, Predicate::Less);
}

Term operator<=(Term lhs, Term rhs) {
  return combine<CompareOp>(lhs, rhs, Predicate::LessEqual);
}

Term operator>(Term lhs, Term rhs) {
  return combine<CompareOp>(lhs, rhs, Predicate::Greater);
}

Term operator>=(Term lhs, Term rhs) {
  return combine<CompareOp>(lhs, rhs, Predicate::GreaterEqual);
}

Term equal(Term lhs, Term rhs) {
  return combine<CompareOp>(lhs, rhs, Predicate::Equal);
}

static Term classify(Intrinsic::ID intrinsic, Term x) {
  Builder &builder = x.getBuilder();
  Type type = withScalarType(x.getType(), builder.getI1Type());
  if (isConstantOf(x.getValue(), &APFloat::isFinite))
    return {builder, createZero(builder, builder.getLoc(), type)};
  return apply(intrinsic, type, x);
}

Term isNaN(Term x) { return classify(Intrinsic::isnan, x); }
Term isInfinite(Term x) { return classify(Intrinsic::isinf, x); }

Term select(Term condition, Term ifTrue, Term ifFalse) {
  if (ifTrue.isZero() && ifFalse.isZero())
    return {};
  return combine<SelectOp>(ifTrue, ifFalse, condition.getValue());
}

Term apply(Intrinsic::ID intrinsic, Type type, ArrayRef<Term> operands) {
  if (llvm::any_of(operands, std::mem_fn(&Term::isZero)))
    return {};
  Term widest = findWidest(operands);
  Builder &builder = widest.getBuilder();
  auto inputs = llvm::map_to_vector(operands, [&](Term operand) {
    return operand.getValue() ? operand.getValue()
                              : operand.as(builder, widest.getType());
  });
  return {builder,
          IntrinsicOp::create(builder, type, intrinsic, inputs).getResult(0)};
}

Term apply(Intrinsic::ID intrinsic, ArrayRef<Term> operands) {
  Term widest = findWidest(operands);
  return widest.isZero() ? Term()
                         : apply(intrinsic, widest.getType(), operands);
}

Term dot(Term lhs, Term rhs) {
  if (lhs.isZero() || rhs.isZero() || !isAggregate(lhs.getType()))
    return lhs * rhs;
  return apply(Intrinsic::dot, getScalarType(lhs.getType()), {lhs, rhs});
}

Term construct(ArrayRef<Term> elements) {
  Type element = elements.front().getType();
  auto size = static_cast<int64_t>(elements.size());
  Type type;
  if (auto row = dyn_cast<VecType>(element))
    type = MatrixType::get(row.getElementType(), size, row.getSize());
  else
    type = VecType::get(element, size);
  Builder &builder = elements.front().getBuilder();
  auto values = llvm::map_to_vector(elements, std::mem_fn(&Term::getValue));
  return {builder, ConstructOp::create(builder, type, values)};
}

} // namespace mlir::slangir::autodiff
