// Builds work that all the threads of a workgroup share: a *prologue* before
// the entry point's own code, and an *epilogue* after it.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_WORKGROUPS_WORKGROUPBUILDER_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_WORKGROUPS_WORKGROUPBUILDER_H

#include "ShaderDialect/Transforms/Optimize/Uniformity.h"
#include "ShaderDialect/Transforms/Optimize/WaveSums.h"

namespace mlir::slangir {

/// The shape of the workgroup, unless `function` is no entry point with one, or
/// has barriers or groupshared memory of its own.
std::optional<SubgroupShape> findIdleWorkgroup(FuncOp function,
                                               SymbolTable &symbols);

/// An index: a `ui32`, or a constant.
using Index = PathStep;

class WorkgroupBuilder : public WaveBuilder {
public:
  /// Starts in the prologue. With `processorThreads`, about that many threads
  /// run on each multiprocessor, and the other workgroups leave their part to
  /// them. The prologue and the epilogue then run less often.
  WorkgroupBuilder(FuncOp entryPoint, SymbolTable &symbols,
                   const SubgroupShape &shape, unsigned processorThreads = 0);
  void finish();

  void goToPrologue() { setInsertionPoint(prologueEnd); }
  void goToEpilogue() { setInsertionPoint(&entryPoint.front().back()); }
  /// Whether the code between the two may run more than once.
  bool repeats() const { return processorThreads != 0; }

  Value toValue(Index index);
  Index add(Index lhs, Index rhs);
  Index multiply(Index lhs, Index rhs);
  Index divide(Index lhs, int64_t rhs);
  Index modulo(Index lhs, int64_t rhs);
  Value isLess(Index lhs, Index rhs);
  Value isEqual(Index lhs, Index rhs);

  GlobalOp addMemory(StringRef name, Type type);
  /// A part of `memory` that is surely within it.
  Value getPart(GlobalOp memory, PathRef path = {});
  /// A variable of each thread's own, which is zero from here on.
  Value createVariable(Type type);

  /// A loop from `first` up to `end`.
  void count(Index first, Index end, Index step,
             function_ref<void(Value)> visit);
  /// Gives each number below `end` to one of the threads.
  void shareOut(Index end, function_ref<void(Value)> visit) {
    count(thread, end, threads, visit);
  }
  void synchronize();
  /// Whether `condition` holds in some thread. All must call this together.
  Value isTrueInAnyThread(Value condition);

  const int64_t threads;
  /// `SV_GroupIndex`.
  Value thread;

private:
  StringRef getBuiltin(Operation *op) const;
  bool mayRepeat() const;
  void repeatBody();

  FuncOp entryPoint;
  SymbolTable &symbols;
  int64_t threadsAlongX;
  unsigned processorThreads;
  Operation *prologueEnd, *epilogueStart;
  /// The number of the last vote that succeeded, and a thread's count of votes.
  GlobalOp ballot;
  Value votes;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_WORKGROUPS_WORKGROUPBUILDER_H
