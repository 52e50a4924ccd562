// Which values all the lanes of a subgroup share, and where the lanes part.

#ifndef SHADERDIALECT_TRANSFORMS_OPTIMIZE_UNIFORMITY_H
#define SHADERDIALECT_TRANSFORMS_OPTIMIZE_UNIFORMITY_H

#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/Ops.h"

#include <array>

namespace mlir::slangir {

/// The system value that `global` refers to. Empty for any other global.
StringRef getBuiltinName(GlobalRefOp global, const SymbolTable &symbols);

/// How an entry point's threads form subgroups: in order, with x changing
/// fastest.
struct SubgroupShape {
  std::array<uint32_t, 3> threads = {1, 1, 1};
  unsigned lanes = 1;
  /// Whether the lanes run each op together, so that no write can come between
  /// their reads of one address.
  bool isLockstep = false;
  /// Whether this "subgroup" is the whole workgroup, in which wave operations
  /// give different results.
  bool isWorkgroup = false;

  static constexpr uint32_t mostThreads = 1024;
  /// For subgroups that may be any part of a workgroup.
  static constexpr unsigned unknownLanes = 2 * mostThreads;

  /// Null unless the workgroup has a known size, of at most `mostThreads`.
  static std::optional<SubgroupShape> of(FuncOp entryPoint);

  uint32_t getThreadCount() const {
    return threads[0] * threads[1] * threads[2];
  }
  /// The difference in `SV_GroupIndex` between neighbours along `axis`.
  uint32_t getPitch(unsigned axis) const {
    return axis == 0 ? 1 : getPitch(axis - 1) * threads[axis - 1];
  }
  /// Whether a subgroup's lanes have one coordinate along `axis`.
  bool isUniformAlong(unsigned axis) const {
    return threads[axis] == 1 || getPitch(axis) % lanes == 0;
  }
  /// A subgroup's `SV_DispatchThreadID`s along `axis` lie between two
  /// neighbouring multiples of this.
  uint32_t getSpan(unsigned axis) const {
    return getPitch(axis) == 1 && threads[axis] % lanes == 0 ? lanes
                                                             : threads[axis];
  }
};

/// A value is *uniform* if the lanes that compute it together get one result,
/// and else *varying*. The analysis covers one entry point, and joins what the
/// callers of a function pass it. It requires `slangir-lower-stage-io`.
class Uniformity {
public:
  Uniformity(const CallGraph &graph, const SymbolTable &symbols,
             const SubgroupShape &shape);

  /// A reference is varying if its address, or what it holds, may be.
  bool isVarying(Value value) const { return varying.contains(value); }
  /// Whether the lanes that enter a function, a loop or a conditional together
  /// may leave it by different exits, or at different times.
  bool isDivergent(Operation *op) const { return divergent.contains(op); }
  /// Whether some lanes that entered the function may skip `op`, and go on.
  bool isMasked(Operation *op) const;
  /// Whether every lane of the subgroup runs `op` when one does.
  bool isConverged(Operation *op) const;
  /// Whether the lanes that run `op` together are surely in one iteration of
  /// each loop. A GPU may gather lanes that left a loop at different times, and
  /// only then run what they do on their way out.
  bool isInStep(Operation *op) const;
  /// A guess, for choosing between correct codes: whether the integer `value`
  /// follows the thread's index, so that neighbouring lanes differ.
  bool followsThread(Value value, unsigned depth = 0) const;
  /// Whether anything may write the private or workgroup variable `global`.
  bool isWritten(StringAttr global) const { return written.contains(global); }

private:
  void seed(Operation *op);
  void seedInput(LoadOp load);
  std::optional<unsigned> getDispatchAxis(Value value, int64_t component) const;
  bool isTileIndex(Operation *op) const;
  StringRef getBuiltin(LoadOp load) const;
  void markVarying(Value value);
  void markVarying(ValueRange values);
  void markVariable(Value ref);
  void markDivergent(Operation *op);
  void visit(OpOperand &use);

  const CallGraph &graph;
  const SymbolTable &symbols;
  SubgroupShape shape;
  DenseSet<Value> varying;
  DenseSet<Operation *> divergent;
  DenseSet<StringAttr> written;
  DenseSet<Operation *> convergedFunctions, functionsInStep;
  SmallVector<Value> worklist;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_TRANSFORMS_OPTIMIZE_UNIFORMITY_H
