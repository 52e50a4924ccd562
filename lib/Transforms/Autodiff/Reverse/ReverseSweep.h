// Reverse mode: reverses a body's control flow, last op first, passing adjoints
// back.
//
// The reverse sweep uses primal values wherever they are defined, even within a
// loop that has ended. `placeCheckpoints` then makes that valid.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_REVERSESWEEP_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_REVERSESWEEP_H

#include "../Analysis/Activity.h"
#include "../Analysis/Infinities.h"
#include "Adjoints.h"

namespace mlir::slangir::autodiff {

/// Maps each primal block to the block that reverses it. The first argument of
/// a reversed loop counts the iterations that remain; checkpointing sets its
/// initial value.
struct Reversal {
  /// The op that divides the function's block into the primal and the reverse
  /// sweep.
  Operation *reverseStart = nullptr;
  /// Whether the two become separate functions, which may run in different
  /// dispatches.
  bool isSplit = false;
  DenseMap<Block *, Block *> blocks;
  /// The bodies of the loops whose iterations can be reversed in any order,
  /// because they only add to sums.
  DenseSet<Block *> unordered;
  /// The calls of backward derivatives, with the arguments that hold gradients.
  DenseMap<Operation *, SmallVector<int32_t, 1>> calls;
};

class ReverseSweep {
public:
  /// `pointers` has the differentials of the pointer-like values.
  ReverseSweep(Context &context, const Activity &activity,
               const Infinities &infinities, Builder &builder,
               Adjoints &adjoints, DenseMap<Value, Value> pointers)
      : context(context), activity(activity), infinities(infinities),
        builder(builder), adjoints(adjoints), pointers(std::move(pointers)) {}

  /// Emits the reverse of `ops` at the builder's position.
  FailureOr<Reversal> run(llvm::iterator_range<Block::iterator> ops);

private:
  using ResultAdjoints = SmallVector<Adjoint, 2>;

  void add(Value primal, Adjoint adjoint);
  void sweep(llvm::iterator_range<Block::iterator> ops);
  std::pair<Block::iterator, bool> findRun(Block::iterator begin,
                                           Block::iterator last);
  void reverseRun(llvm::iterator_range<Block::iterator> ops);
  void reverseOp(Operation *op);
  void reverseIfNeeded(Operation *op, ResultAdjoints results);
  void reverseBranch(Operation *op, ArrayRef<Adjoint> results);
  LogicalResult reverseCall(CallOp call, ArrayRef<Adjoint> results);

  /// The mask and the gaps that a loop-carried adjoint may have in any
  /// iteration.
  struct Coverage {
    bool hasMask = false;
    Gaps gaps = 0;
    MaskKind kind = MaskKind::Rare;

    /// Makes room for `adjoint`, and returns whether that changed anything.
    bool admit(const Adjoint &adjoint);
  };
  struct Carried;
  void reverseLoop(LoopOp op, ArrayRef<Adjoint> results);
  SmallVector<Carried, 4> findCarried(LoopOp loop);
  void append(Values &state, const Carried &carried, Adjoint adjoint);
  LoopOp tryReverse(Block *body, MutableArrayRef<Carried> carried);

  Context &context;
  const Activity &activity;
  const Infinities &infinities;
  Builder &builder;
  Adjoints &adjoints;
  DenseMap<Value, Value> pointers;
  /// What is known of each loop argument, so that rebuilding an outer loop does
  /// not start its inner loops from scratch.
  DenseMap<Value, Coverage> coverages;
  Reversal reversal;
  /// How many of the emitted calls have effects whose order matters.
  unsigned orderedCalls = 0;
  unsigned runDepth = 0;
  bool hadError = false;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_REVERSESWEEP_H
