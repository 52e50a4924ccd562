// The optimizer's transformations, for passes that apply them to one function.

#ifndef SHADERDIALECT_TRANSFORMS_OPTIMIZE_TRANSFORMS_H
#define SHADERDIALECT_TRANSFORMS_OPTIMIZE_TRANSFORMS_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Support/LLVM.h"

namespace mlir::slangir {
class CallOp;
class EffectAnalysis;
class FuncOp;

/// Turns the variables of `function` into SSA values, unless their address
/// escapes. Returns whether it promoted any.
bool promoteVariables(FuncOp function);

/// Folds constants, merges equal ops, splits the aggregates that regions pass,
/// and removes dead code. It preserves derivatives and the form that
/// `structureControlFlow` gives. Constants move to the start of the function.
void simplify(FuncOp function, EffectAnalysis &effects);

/// Simplifies, and unrolls the `[ForceUnroll]` loops. Reports a function that
/// would grow past the limit.
LogicalResult unrollForcedLoops(FuncOp function, EffectAnalysis &effects);

/// Removes the ops, results and carried values that no effect and no returned
/// value depends on. `simplify` includes it.
void eliminateDeadCode(FuncOp function, EffectAnalysis &effects);

/// Replaces `call` with a copy of the body of `callee`, and adds the copy's
/// calls to `newCalls`. Early returns become exits from a loop that runs once.
void inlineCall(CallOp call, FuncOp callee,
                SmallVectorImpl<CallOp> *newCalls = nullptr);

/// Rewrites the exits that some target lacks. Afterwards a `break` or
/// `continue` targets its innermost loop, and no `break` crosses a `switch`. A
/// loop that runs once remains only where nested branches cannot replace it.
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
