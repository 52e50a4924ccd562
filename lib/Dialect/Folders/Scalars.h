// Applies a folder for scalars to each scalar of a vector or matrix constant.
//
// The folders read constants from their adaptor alone and change no op, so they
// also serve to evaluate an op on supposed operands.

#ifndef SHADERDIALECT_LIB_DIALECT_FOLDERS_SCALARS_H
#define SHADERDIALECT_LIB_DIALECT_FOLDERS_SCALARS_H

#include "ShaderDialect/Dialect/Constants.h"

namespace mlir::slangir {

/// Takes integer or float attributes, and gives one, or null.
using ScalarFolder = function_ref<Attribute(ArrayRef<Attribute>)>;

/// `fold` at each position of `operands`, which have the shape of `type` and
/// its scalar. Null if any scalar is unknown or does not fold.
Attribute foldEachScalar(Type type, ArrayRef<Attribute> operands,
                         ScalarFolder fold);

/// Whether each scalar of `constant`, which may be null, is one.
bool isOneConstant(Attribute constant);
/// Whether each bit of an integer or Boolean `constant` is set.
bool isAllOnesConstant(Attribute constant);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_DIALECT_FOLDERS_SCALARS_H
