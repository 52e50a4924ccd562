// Reverse mode: mirrors a body's control flow, last op first, passing adjoints
// back.
//
// The mirror uses primal values wherever they are defined, even within a loop
// that has ended. `placeCheckpoints` then makes that valid.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_REVERSESWEEP_H
#define SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_REVERSESWEEP_H

#include "../Analysis/Activity.h"
#include "../Analysis/Infinities.h"
#include "Adjoints.h"

namespace mlir::slangir::autodiff {

/// Which blocks mirror which. The first argument of a mirrored loop counts the
/// iterations that remain, and its initial value is yet to be set.
struct Mirror {
  DenseMap<Block *, Block *> blocks;
  /// The bodies of the loops whose iterations can be reversed in any order,
  /// because they only add to sums.
  DenseSet<Block *> unordered;
  /// The calls of backward derivatives, and where each takes a gradient: the
  /// number of an argument, and whether that is a pair.
  DenseMap<Operation *, SmallVector<std::pair<unsigned, bool>, 1>> calls;
};

class ReverseSweep {
public:
  /// `pointers` has the differentials of the pointer-like values.
  ReverseSweep(Context &context, const Activity &activity,
               const Infinities &infinities, Builder &builder,
               Adjoints &adjoints, DenseMap<Value, Value> pointers)
      : context(context), activity(activity), infinities(infinities),
        builder(builder), adjoints(adjoints), pointers(std::move(pointers)) {}

  /// Emits the mirror of `ops` at the builder's position.
  FailureOr<Mirror> run(llvm::iterator_range<Block::iterator> ops);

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

  /// What an adjoint that a loop carries has in any iteration.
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
  LoopOp tryMirror(Block *body, MutableArrayRef<Carried> carried);

  Context &context;
  const Activity &activity;
  const Infinities &infinities;
  Builder &builder;
  Adjoints &adjoints;
  DenseMap<Value, Value> pointers;
  /// For the loops' arguments, so that an outer loop's second try does not
  /// repeat an inner one's first.
  DenseMap<Value, Coverage> coverages;
  Mirror mirror;
  /// How many of the emitted calls have effects whose order matters.
  unsigned orderedCalls = 0;
  unsigned runDepth = 0;
  bool hadError = false;
};

} // namespace mlir::slangir::autodiff

#endif // SHADERDIALECT_LIB_TRANSFORMS_AUTODIFF_REVERSE_REVERSESWEEP_H
