// Checks that the verifiers of several topics share.

#ifndef SHADERDIALECT_LIB_DIALECT_VERIFICATION_H
#define SHADERDIALECT_LIB_DIALECT_VERIFICATION_H

#include "mlir/IR/Operation.h"

namespace mlir::slangir {

/// Checks that a function, global or witness table is a named op of a module,
/// or the unnamed op of a generic, and that its types make sense there.
LogicalResult verifyDefinition(Operation *op, StringAttr name);

/// Checks that a path's attribute and operands agree and lead to `part`.
LogicalResult verifyPath(Operation *op, Type whole,
                         ArrayRef<int64_t> staticPath, ValueRange indices,
                         Type part);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_DIALECT_VERIFICATION_H
