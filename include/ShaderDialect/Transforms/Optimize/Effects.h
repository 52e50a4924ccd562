// The side effects of ops and of calls.

#ifndef SHADERDIALECT_TRANSFORMS_OPTIMIZE_EFFECTS_H
#define SHADERDIALECT_TRANSFORMS_OPTIMIZE_EFFECTS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir {
class Operation;
class SymbolTable;
} // namespace mlir

namespace mlir::slangir {
class CallOp;
class FuncOp;

struct Effects {
  /// Reads memory that may change while the shader runs.
  bool reads = false;
  /// Writes memory, or is observable in another way.
  bool writes = false;
  /// Depends on which other invocations run it, as wave and quad ops do.
  bool convergent = false;
  /// Calls a function whose custom derivative has side effects. The call must
  /// stay until autodiff has run, even if its results are unused.
  bool derivativeWrites = false;

  /// Whether the op only computes its results from its operands.
  bool isPure() const { return !reads && !convergent && isRemovable(); }
  /// Whether the op can be erased when nothing uses its results.
  bool isRemovable() const { return !writes && !derivativeWrites; }
  Effects &operator|=(Effects other);
};

/// Computes each function's effects once. A declaration may do anything.
class EffectAnalysis {
public:
  explicit EffectAnalysis(SymbolTable &symbols) : symbols(symbols) {}

  /// The effects of calling `function`.
  Effects getSummary(FuncOp function);
  /// The effects of `op` and of everything in its regions. Exits have none.
  Effects getEffects(Operation *op);
  /// The effects of `op` apart from its regions, in constant time.
  Effects getOwnEffects(Operation *op);
  /// Forgets the summary of a function that was defined, changed or erased.
  void invalidate(FuncOp function);

  FuncOp getCallee(CallOp call) const;

private:
  SymbolTable &symbols;
  DenseMap<Operation *, Effects> summaries;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_TRANSFORMS_OPTIMIZE_EFFECTS_H
