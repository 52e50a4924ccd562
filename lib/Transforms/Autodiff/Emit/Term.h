// Arithmetic that emits ops, so that a derivative rule reads as its formula.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_EMIT_TERM_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_EMIT_TERM_H

#include "ShaderDialect/Dialect/AutodiffOps.h"
#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir::autodiff {

using Builder = ImplicitLocOpBuilder;

/// A value, a literal, or a symbolic zero for which no op is built. A literal
/// takes the other operand's type, and a scalar is broadcast to its shape.
class Term {
public:
  Term() = default;
  Term(double literal) : literal(literal) {}
  Term(Builder &builder, Value value) : builder(&builder), value(value) {}

  bool isZero() const { return !value && !literal; }
  /// Null for a zero or a literal.
  Value getValue() const { return value; }
  Type getType() const { return value.getType(); }
  Builder &getBuilder() const { return *builder; }

  /// `number` with the type of this value.
  Term constant(double number) const;
  /// An element of a vector, or a row of a matrix.
  Term operator[](int64_t index) const;
  /// This term as a value of `type`.
  Value as(Builder &builder, Type type) const;

private:
  Builder *builder = nullptr;
  Value value;
  std::optional<double> literal;
};

/// `type` with `float` in place of a narrower floating-point scalar.
/// Derivatives are computed in it: a sum of halves stops growing at 2,048 equal
/// terms.
Type getWideType(Type type);
/// `value`, converted to its wide type.
Term widen(Builder &builder, Value value);

/// Whether `value` is a constant whose floats all pass `test`.
bool isConstantOf(Value value, bool (APFloat::*test)() const);

Term operator-(Term x);
Term operator+(Term lhs, Term rhs);
Term operator-(Term lhs, Term rhs);
Term operator*(Term lhs, Term rhs);
Term operator/(Term lhs, Term rhs);
Term operator%(Term lhs, Term rhs);
Term operator&(Term lhs, Term rhs);
Term operator|(Term lhs, Term rhs);
Term operator!(Term x);

Term operator<(Term lhs, Term rhs);
Term operator<=(Term lhs, Term rhs);
Term operator>(Term lhs, Term rhs);
Term operator>=(Term lhs, Term rhs);
Term equal(Term lhs, Term rhs);

Term isNaN(Term x);
Term isInfinite(Term x);

Term select(Term condition, Term ifTrue, Term ifFalse);
/// An intrinsic with a result of `type`; zero if an operand is, so that it
/// serves the intrinsics that are linear in each operand.
Term apply(Intrinsic::ID intrinsic, Type type, ArrayRef<Term> operands);
/// The same, where the operands and the result have one type.
Term apply(Intrinsic::ID intrinsic, ArrayRef<Term> operands);
Term dot(Term lhs, Term rhs);
/// A vector of scalars, or a matrix of rows. No element is zero or a literal.
Term construct(ArrayRef<Term> elements);

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_EMIT_TERM_H
