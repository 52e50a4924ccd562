// The state that all derivatives of a module share, and the decision of how a
// derivative treats each call. docs/glossary.md defines the terms of this
// folder.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CONTEXT_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CONTEXT_H

#include "Nesting.h"
#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Transforms/Optimize/Effects.h"
#include "Types/Differentials.h"

namespace mlir::slangir::autodiff {

/// Which derivatives a walk over a function computes.
enum class Sweep : uint8_t {
  Forward,
  Reverse,
  /// A forward walk that only pairs each differentiable pointer with its
  /// differential. It runs before a reverse sweep.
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

enum class BackwardKind : uint8_t {
  /// It must run wherever its primal did, in reverse order. Weight decay, which
  /// adds a term of its own, is of this kind.
  Any,
  /// It gives zeros for a zero gradient, and does nothing to memory but add
  /// floats atomically, which are then zeros too. Its calls commute, and one
  /// that no gradient reaches can be skipped.
  Linear,
  /// It is linear, and has no factor that could turn a zero into a NaN.
  Additive,
};

/// The attribute that gives an inlined op its function's `Checkpointing`.
inline constexpr llvm::StringLiteral checkpointingAttrName = "checkpointing";

/// Marks a call of a handwritten primal pass. Sweeps treat it as a constant.
inline constexpr llvm::StringLiteral primalPassAttrName = "primal_pass";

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
  /// Adds a derivative of `primal` that takes tangents, without a body.
  FuncOp declareInternal(FuncOp primal, Sweep sweep);
  /// The conversions for the signature of `derivative`.
  Differentials getDifferentials(Builder &builder, FuncOp derivative) {
    return {builder, types, internal.contains(nesting.getOrigin(derivative))};
  }

  /// Whether the derivative that is being defined runs under another.
  bool isInner() const { return static_cast<bool>(outerModes); }
  /// Whether this sweep leaves the rule of `callee` to an outer derivative.
  bool leavesToOuter(FuncOp callee, Sweep sweep);
  /// Whether a rule or another generated derivative calls `derivative`. Its
  /// arguments may then be infinite, or zero because no gradient reached them.
  bool continuesSweep(FuncOp derivative);
  /// Erases the internal derivatives that never got a body, because only their
  /// variants under another derivative were called.
  void eraseUndefined();
  /// What the source asks reverse mode to do with the results of `op`.
  Checkpointing getCheckpointing(Operation *op) const;

  SymbolTable symbols;
  EffectAnalysis effects;
  TangentTypes types;
  Footprints footprints;
  Nesting nesting;
  /// The modes of the derivatives around the one that is being defined.
  Modes outerModes;
  /// The answers of `classifyBackward` and `getLinearRule`, by primal.
  DenseMap<Operation *, BackwardKind> backwardKinds;
  DenseMap<Operation *, OwningOpRef<FuncOp>> linearRules;
  /// For each function with a handwritten primal pass, the stand-in through
  /// which a reverse sweep calls its context; see Split/HandwrittenPasses.h.
  DenseMap<Operation *, FuncOp> propagateLinks;

private:
  bool isCostlyToCopy(FuncOp callee, Sweep sweep);
  bool shouldOutline(FuncOp callee, Sweep sweep);
  uint64_t getInlinedSize(FuncOp function, Sweep sweep);

  /// The calls from before any derivative was defined.
  CallGraph graph;
  DenseMap<std::pair<Operation *, Sweep>, uint64_t> inlinedSizes;
  DenseMap<std::pair<Operation *, Sweep>, FuncOp> outlined;
  DenseSet<Operation *> internal;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_CONTEXT_H
