// Which symbols a symbol needs, and an order that puts callees first.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_CALLORDER_H
#define SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_CALLORDER_H

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir {

/// Calls `visit` with each name that the attributes of a module's op hold:
/// derivative rules, initializers and the like, but not calls.
void forEachAttributeReference(Operation *op,
                               function_ref<void(StringAttr)> visit);

/// Whether `op` declares a derivative that autodiff has yet to define.
bool isPendingDerivative(Operation &op);

struct CallOrder {
  /// The defined functions, each after those that it calls.
  SmallVector<FuncOp> functions;
  /// For each function, the caller of each call that names it.
  DenseMap<Operation *, SmallVector<FuncOp, 2>> callers;
  /// For each function, how many calls the last of its callers makes in all.
  DenseMap<Operation *, unsigned> siblingCounts;

  ArrayRef<FuncOp> getCallers(FuncOp function) const {
    auto found = callers.find(function);
    return found == callers.end() ? ArrayRef<FuncOp>() : found->second;
  }

  /// Orders what `roots` reach through calls, and with `followRules` through
  /// attributes too. Reports a recursion.
  static FailureOr<CallOrder> compute(ArrayRef<Operation *> roots,
                                      SymbolTable &symbols, bool followRules);
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_CALLORDER_H
