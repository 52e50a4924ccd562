// Builds the code that makes, opens, loads and stores tagged unions.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_EXISTENTIALS_UNIONBUILDER_H
#define SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_EXISTENTIALS_UNIONBUILDER_H

#include "TaggedUnions.h"

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir::specialize {

/// Its methods take the types that values had before lowering.
class UnionBuilder : public OpBuilder {
public:
  UnionBuilder(ModuleOp module, TaggedUnions &unions)
      : OpBuilder(module.getContext()), symbols(module), unions(unions) {}

  Value makeCase(Location loc, ExistentialType type, unsigned tag, Value held);
  Value getCase(Location loc, ExistentialType type, unsigned tag, Value whole);
  /// The sum of two values of a type that is its own `Differential`.
  Value addTangents(Location loc, Type type, Value lhs, Value rhs);

  enum class Form : uint8_t { Registers, Memory };
  /// Converts a value of the type `type` from the other form to `form`.
  Value convert(Location loc, Type type, Value value, Form form);
  Value createFromId(Location loc, ExistentialType type, Value id, Value bytes);

  /// Whether some conversion was impossible, and has been reported.
  bool hasErrors() const { return failedToConvert; }

private:
  /// Builds the part of a result that has this type and this position.
  using ElementBuilder = function_ref<Value(Type, PathStep)>;

  void split(Location loc, Type type, Value value,
             SmallVectorImpl<Value> &leaves);
  Value join(Location loc, Type type, ArrayRef<Value> &leaves);
  Value mapElements(Location loc, Type type, Type result,
                    ElementBuilder getElement);
  Value mapInLoop(Location loc, ArrayType type, Type result,
                  ElementBuilder getElement);
  Value createStored(Location loc, ExistentialType type, Value id, Value bytes);
  FuncOp getConverter(Location loc, ExistentialType type, Form form);
  Value convertCases(Location loc, ExistentialType type, Value value,
                     Form form);
  SmallVector<unsigned> getStorableTags(ExistentialType type, Form form);

  SymbolTable symbols;
  TaggedUnions &unions;
  DenseMap<std::pair<Type, Form>, FuncOp> converters;
  bool failedToConvert = false;
};

} // namespace mlir::slangir::specialize

#endif // SHADERDIALECT_LIB_TRANSFORMS_SPECIALIZE_EXISTENTIALS_UNIONBUILDER_H
