// How a function in value form is called once it takes references again.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_MATERIALIZE_REFERENCESIGNATURE_H
#define SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_MATERIALIZE_REFERENCESIGNATURE_H

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir {

struct ReferenceSignature {
  /// The input that a parameter takes, and the result that it hands back. With
  /// a result it is a reference.
  struct Parameter {
    ParameterAttr attribute;
    std::optional<unsigned> input, result;
  };

  /// Of several results that are no parameter's, the first is returned and the
  /// others become `out` parameters.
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
