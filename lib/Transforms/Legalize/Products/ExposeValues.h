// Brings out which values around products are halves, and which are uniform.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_EXPOSEVALUES_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_EXPOSEVALUES_H

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir {

/// Whether the scalar `value` is surely a number that `half` has.
bool isHalf(Value value);
/// Such a value as an `f16`.
Value toHalf(ImplicitLocOpBuilder &b, Value value);

/// Makes each `if` yield such floats as halves. A Boolean that it only chooses
/// becomes a `select`. Returns whether anything changed.
bool exposeResults(FuncOp function);
/// Computes in `half` where floats are only made from halves and rounded again.
/// Reverse mode does so, and the results are the same.
void narrowArithmetic(FuncOp function);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_PRODUCTS_EXPOSEVALUES_H
