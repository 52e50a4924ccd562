// Evaluates compile-time values: types, integers, witnesses and packs.
//
// A result is concrete and canonical, so it serves as the key of an instance.
// Each method that returns null has reported why.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_COMPILETIME_EVALUATOR_H
#define SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_COMPILETIME_EVALUATOR_H

#include "../Templates.h"

#include "llvm/Support/Allocator.h"

namespace mlir::slangir::specialize {

class Specializer;

class Evaluator {
public:
  Evaluator(Specializer &specializer, const Templates &templates)
      : specializer(specializer), templates(templates) {}

  Type evaluate(Type type, Bindings &bindings);
  Attribute evaluate(Attribute value, Bindings &bindings);
  /// How often an expansion repeats.
  std::optional<int64_t> evaluateCount(Attribute value, Bindings &bindings);

  /// An entry of a concrete witness, or the entries of a pack of witnesses.
  Attribute lookup(Attribute witness, StringAttr key,
                   ArrayRef<Attribute> arguments = {});
  /// The table that proves that `type` conforms to `interface`. Null, without
  /// an error, where the module has none.
  InstanceAttr findConformance(Type type, InstanceAttr interface);
  /// The type that a table is for. Null, without an error, for other witnesses.
  Type getConformingType(Attribute witness);

  /// The parameters that a type or a value mentions.
  ArrayRef<StringAttr> getFreeNames(Type type) { return getFacts(type).names; }
  ArrayRef<StringAttr> getFreeNames(Attribute value) {
    return getFacts(value).names;
  }

private:
  struct Facts {
    ArrayRef<StringAttr> names;
    /// Whether evaluating it may change it or report an error.
    bool isReducible = false;
  };

  template <typename Term>
  Facts getFacts(Term term);
  template <typename Term>
  Term evaluateOnce(Term term, Bindings &bindings);
  template <typename Term>
  Term evaluateParts(Term term, Bindings &bindings);

  Type reduce(Type type, Bindings &bindings);
  Attribute reduce(Attribute value, Bindings &bindings);
  Attribute getBinding(StringAttr name, const Bindings &bindings);
  Attribute evaluatePolynomial(PolynomialAttr sum, Bindings &bindings);
  Attribute lookupInTable(InstanceAttr witness, StringAttr key);
  Type expectType(Attribute value);
  std::optional<int64_t> expectInteger(Attribute value);
  /// Whether `value` is an integer, known or late. If not, says so.
  bool isInteger(Attribute value);

  // Shapes.cpp
  /// The total numbers of elements and fields of a type, at any depth.
  struct WholeSize {
    uint64_t elements = 0, fields = 0;
  };
  Type reduceShaped(Type type, Bindings &bindings);
  Type reduceArray(ArrayType type, Bindings &bindings);
  std::optional<int64_t> expectSize(Attribute size, int64_t least, int64_t most,
                                    StringRef what);
  std::optional<int64_t> expectPackSize(Attribute size);
  WholeSize getWholeSize(Type type);
  /// `type`, which may be null, if it is within the limits.
  Type checkWholeSize(Type type);

  // Apply.cpp
  Attribute evaluateApply(ApplyAttr apply, Bindings &bindings);
  Attribute evaluateExpansion(ApplyAttr apply, Bindings &bindings);
  ArrayAttr evaluateOperands(ArrayAttr operands, Bindings &bindings);
  Attribute evaluateSelect(ArrayAttr operands, Bindings &bindings);
  Attribute applyBuiltin(ApplyAttr apply, ArrayAttr operands);
  Attribute applyToIntegers(StringRef name, Attribute lhs, Attribute rhs);
  Attribute applyToPack(StringRef name, ArrayAttr operands);
  Attribute applyToType(StringRef name, Type type, ArrayRef<Attribute> rest);
  Attribute rejectOperands(StringRef name);

  Specializer &specializer;
  const Templates &templates;
  llvm::BumpPtrAllocator allocator;
  DenseMap<const void *, Facts> facts;
  DenseMap<Type, WholeSize> wholeSizes;
  /// Empty bindings, which cache the results of terms without parameters.
  Bindings closed;
  DenseMap<std::pair<Attribute, Attribute>, Attribute> entries;
  unsigned lookupDepth = 0;
};

} // namespace mlir::slangir::specialize

#endif // SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_COMPILETIME_EVALUATOR_H
