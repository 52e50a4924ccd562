// The optimizer's transformations, for passes that apply them to one function.

#ifndef SHADERDIALECT_TRANSFORMS_OPTIMIZE_TRANSFORMS_H
#define SHADERDIALECT_TRANSFORMS_OPTIMIZE_TRANSFORMS_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Support/LLVM.h"

namespace mlir::slangir {
class CallOp;
class EffectAnalysis;
class FuncOp;

/// Turns the variables of `function` into SSA values, except those whose
/// reference goes anywhere but to loads, stores and accesses. Returns whether
/// there were any.
bool promoteVariables(FuncOp function);

/// Folds, merges equal ops, splits the aggregates that regions carry, and
/// removes dead code. Derivatives, and the form that `structureControlFlow`
/// gives, are preserved. Constants end up at the start of the function.
void simplify(FuncOp function, EffectAnalysis &effects);

/// Simplifies, and unrolls each `[ForceUnroll]` loop. With `shortLoops`, it
/// also unrolls those whose arrays then become scalars. Reports a forced loop
/// that does not end.
LogicalResult simplifyAndUnroll(FuncOp function, EffectAnalysis &effects,
                                bool shortLoops);

/// Removes the ops, results and carried values that no effect and no returned
/// value depends on. `simplify` includes it.
void eliminateDeadCode(FuncOp function, EffectAnalysis &effects);

/// Replaces `call` with a copy of the body of `callee`, and adds the copy's
/// calls to `newCalls`. Early returns become exits from a loop that runs once.
void inlineCall(CallOp call, FuncOp callee,
                SmallVectorImpl<CallOp> *newCalls = nullptr);

/// Leaves only the exits that every target has: a `break` or `continue` names
/// its innermost loop, and no `break` crosses a `switch`. A loop that runs once
/// remains only where nesting cannot replace it.
void lowerExits(FuncOp function);

/// Removes every early exit: each region of an `if` or `switch` yields, the one
/// `return` ends the body, and each loop is a `StructuredLoop`. It expects a
/// simplified function, and leaves work for `simplify`.
void structureControlFlow(FuncOp function, EffectAnalysis &effects);

/// Erases the functions and globals that no entry point or exported function
/// reaches. Shader parameters stay unless `dropParameters` is set.
void eraseDeadSymbols(ModuleOp module, bool dropParameters);

} // namespace mlir::slangir

#endif // SHADERDIALECT_TRANSFORMS_OPTIMIZE_TRANSFORMS_H
