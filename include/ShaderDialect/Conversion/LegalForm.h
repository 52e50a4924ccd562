// What every conversion asks of the legal form, which docs/ir.md describes.

#ifndef SHADERDIALECT_CONVERSION_LEGALFORM_H
#define SHADERDIALECT_CONVERSION_LEGALFORM_H

#include "ShaderDialect/Dialect/Types.h"
#include "ShaderDialect/Support/Target.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::slangir {

/// Reports the first thing in `module` that `target` cannot express. A
/// conversion may assume the rest.
LogicalResult verifyLegalForm(ModuleOp module, shader::Target target);

/// Whether SPIR-V and GLSL have a matrix type for `type`.
bool isNativeMatrix(MatrixType type);

/// The element of an array of resources; any other type itself.
Type getResourceOrSelf(Type type);

/// Whether a handle, or the place of one, is picked by a `non_uniform` index.
bool isDivergent(Value resource);

/// A dictionary of decorations, which may be null.
class Decorations {
public:
  Decorations(DictionaryAttr dictionary = {}) : dictionary(dictionary) {}

  Attribute get(StringRef key) const {
    return dictionary ? dictionary.get(key) : Attribute();
  }
  bool has(StringRef key) const { return static_cast<bool>(get(key)); }
  std::optional<int64_t> getInteger(StringRef key) const;
  /// Empty if there is no such string.
  StringRef getString(StringRef key) const;

private:
  DictionaryAttr dictionary;
};

/// An entry point's three thread counts. Each is an integer attribute, or the
/// symbol of a specialization constant.
SmallVector<Attribute, 3> getThreadCounts(MLIRContext *context,
                                          Decorations entryPoint);

/// Whether `op` takes derivatives between neighbouring pixels or threads.
bool needsNeighbours(Operation *op);

/// Whether a compute shader's neighbours are four threads in a row, rather than
/// two by two. Unless the source says, that follows from the thread counts.
bool hasLinearDerivatives(MLIRContext *context, Decorations entryPoint);

} // namespace mlir::slangir

#endif // SHADERDIALECT_CONVERSION_LEGALFORM_H
