// Compile-time integers that depend on specialization constants.
//
// Evaluation leaves such a *late* integer as an expression in canonical form,
// so that equal sizes give equal types. Code computes it with ordinary ops, and
// a type ends up naming a constant of Dialect/DerivedConstants.h.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_COMPILETIME_LATEINTEGERS_H
#define SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_COMPILETIME_LATEINTEGERS_H

#include "ShaderDialect/Dialect/StructureOps.h"

namespace mlir::slangir::specialize {

class Specializer;

class LateIntegers {
public:
  explicit LateIntegers(Specializer &specializer) : specializer(specializer) {}

  /// Whether the evaluated `value`, which may be null, is late.
  bool contains(Attribute value);
  /// Returns `expression`, whose operands are integers or late ones.
  Attribute add(Attribute expression);
  Attribute apply(StringRef name, ArrayRef<Attribute> operands);
  Attribute cast(Attribute value, IntegerType type);
  /// The simplest integer that agrees with `value` in its low 32 bits.
  Attribute truncate(Attribute value);

  /// `value`, which may be anything or null, as a generic argument. That is
  /// one argument whichever sign its parameter has.
  Attribute asArgument(Attribute value);

  /// Computes the late `value` as a scalar of `type`.
  Value build(OpBuilder &builder, Location loc, Attribute value, Type type);
  /// Replaces each expression that is left in the module with a constant.
  void declareConstants();

private:
  // A *step* is a number, a constant, or an `apply` of one operation of a
  // derived constant to steps and then to the type of its result.

  /// The low `width` bits of `value`, which is 32 or 64, as a signed step.
  Attribute lower(Attribute value, unsigned width);
  Attribute lowerApply(ApplyAttr expression, unsigned width);
  Attribute lowerCast(Attribute value, IntegerType type, unsigned width);
  Attribute lowerCondition(Attribute value);
  /// For an operator that reads its operands' high bits.
  Attribute lowerExactly(StringRef name, Attribute lhs, Attribute rhs);
  Attribute convert(Attribute step, IntegerType type);
  Attribute getStep(StringRef name, Type type, ArrayRef<Attribute> operands);
  Attribute getNumber(int64_t value);
  IntegerType getSigned(unsigned width);
  /// Null for a number.
  IntegerType getType(Attribute step);
  bool fits(Attribute value, IntegerType type);

  Value buildStep(OpBuilder &builder, Location loc, Attribute step, Type type,
                  DenseMap<Attribute, Value> &built);
  Attribute declareStep(Attribute step, SymbolTable &symbols);

  Specializer &specializer;
  DenseSet<Attribute> expressions;
  DenseMap<Attribute, Attribute> truncated, declared;
  DenseMap<std::pair<Attribute, unsigned>, Attribute> lowered;
};

} // namespace mlir::slangir::specialize

#endif // SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_COMPILETIME_LATEINTEGERS_H
