// The signature of a function after it leaves value form and takes references.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_MATERIALIZE_REFERENCESIGNATURE_H
#define SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_MATERIALIZE_REFERENCESIGNATURE_H

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir {

struct ReferenceSignature {
  /// The indices of the value form's input and result that a parameter stands
  /// for. A parameter with a result becomes a reference.
  struct Parameter {
    ParameterAttr attribute;
    std::optional<unsigned> input, result;
  };

  /// If a function has several results besides those of its parameters, it
  /// returns the first, and the others become `out` parameters.
  explicit ReferenceSignature(FuncOp function);

  /// Gives `function` this type and these parameters. Its body is left alone.
  void applyTo(FuncOp function) const;

  SmallVector<Parameter> parameters;
  /// Whether the first result is still returned.
  bool returnsValue = false;
  FunctionType type;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_MATERIALIZE_REFERENCESIGNATURE_H
