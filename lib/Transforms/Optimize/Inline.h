// Inlines the calls of a function that a policy picks.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_INLINE_H
#define SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_INLINE_H

#include "ShaderDialect/Dialect/Ops.h"

namespace mlir::slangir {

enum class InlineAction : uint8_t {
  Keep,
  Copy,
  /// Takes the body and erases the callee, which has no other use.
  Move,
};

using InlinePolicy = function_ref<InlineAction(CallOp, FuncOp callee)>;

/// Applies `policy` to each call of a defined function in `function`, and to
/// those that inlining brings in. Returns how many ops it copied. Reports a
/// function that grows past the limit.
FailureOr<uint64_t> inlineCalls(FuncOp function, SymbolTable &symbols,
                                InlinePolicy policy);

/// These report an error at `function` if growing by `ops` exceeds the limit.
LogicalResult checkFunctionGrowth(FuncOp function, uint64_t ops);
LogicalResult checkModuleGrowth(FuncOp function, uint64_t ops);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_OPTIMIZE_INLINE_H
