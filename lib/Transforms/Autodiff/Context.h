// What all the derivatives of a module share, and how each treats a call.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CONTEXT_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CONTEXT_H

#include "ShaderDialect/Transforms/Optimize/Effects.h"
#include "Types/Differentials.h"

namespace mlir::slangir::autodiff {

/// Which derivatives a walk over a function computes.
enum class Sweep : uint8_t {
  Forward,
  Reverse,
  /// The forward flow of pointer differentials that precedes a reverse sweep.
  Pointers,
};

enum class CallKind : uint8_t {
  /// No derivative passes through the call.
  Constant,
  /// The body is copied into the caller, and differentiated there.
  Inlined,
  /// The user wrote the derivative for this sweep.
  Custom,
  /// A reverse sweep transposes the user's forward derivative.
  Transposed,
  /// The callee is `[noinline]` or too large to copy, and gets a derivative of
  /// its own.
  Outlined,
};

/// The attribute that gives an inlined op its function's `Checkpointing`.
inline constexpr llvm::StringLiteral checkpointingAttrName = "checkpointing";

class Context {
public:
  explicit Context(ModuleOp module);

  FuncOp getCallee(CallOp call) const { return effects.getCallee(call); }
  /// The function that a rule such as `forward_derivative` names, or null.
  FuncOp resolve(Attribute rule) const;
  ArrayRef<CallOp> getCallSites(FuncOp function);

  CallKind classify(CallOp call, Sweep sweep);
  /// The derivative of a `Custom` or `Outlined` call; the latter's is declared
  /// on the first request.
  FuncOp getDerivative(CallOp call, Sweep sweep);
  /// The conversions for the signature of `derivative`.
  Differentials getDifferentials(Builder &builder, FuncOp derivative) {
    return {builder, types, internal.contains(derivative)};
  }

  /// Whether all that `function` does to memory is to add floats atomically.
  /// Calls of such a backward derivative commute, and one with a zero adjoint
  /// can be skipped.
  bool onlyAccumulates(FuncOp function);
  /// What the source asks reverse mode to do with the results of `op`.
  Checkpointing getCheckpointing(Operation *op) const;

  SymbolTable symbols;
  EffectAnalysis effects;
  TangentTypes types;

private:
  bool isCostlyToCopy(FuncOp callee, Sweep sweep);
  bool shouldOutline(FuncOp callee, Sweep sweep);
  uint64_t getInlinedSize(FuncOp function, Sweep sweep);

  DenseMap<Operation *, SmallVector<CallOp, 2>> callSites;
  DenseMap<std::pair<Operation *, Sweep>, uint64_t> inlinedSizes;
  DenseMap<std::pair<Operation *, Sweep>, FuncOp> outlined;
  DenseSet<Operation *> internal;
  DenseMap<Operation *, bool> accumulators;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CONTEXT_H
