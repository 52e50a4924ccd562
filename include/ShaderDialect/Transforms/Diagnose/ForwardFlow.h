// Forward dataflow over structured control flow, with one bit for each
// variable.
//
// MLIR's own framework cannot follow an exit that leaves several regions.

#ifndef SHADERDIALECT_TRANSFORMS_DIAGNOSE_FORWARDFLOW_H
#define SHADERDIALECT_TRANSFORMS_DIAGNOSE_FORWARDFLOW_H

#include "ShaderDialect/Dialect/Ops.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/BitVector.h"

namespace mlir::slangir::diagnose {

/// A bit is set at an op if it is set on some path there. Unreachable ops are
/// not visited. Those in a loop are visited until a fixed point, so a visitor
/// must wait for `run` to return before it reports anything.
class ForwardFlow {
public:
  virtual ~ForwardFlow() = default;

  void run(FuncOp function);

protected:
  /// Called for each op that has no regions, terminators included.
  virtual void visit(Operation *op) = 0;
  /// Called before the first iteration of each loop.
  virtual void enter(LoopOp loop) {}

  /// `root` is a variable or a reference parameter. A visitor must set
  /// each variable where it is declared.
  bool test(Value root) const;
  void set(Value root, bool value = true);

private:
  /// Empty in unreachable code.
  using State = std::optional<llvm::BitVector>;
  struct LoopStates {
    /// The bits from here on are those of variables declared in the body.
    unsigned outerBits;
    State head, exit;
    bool headChanged = false;
  };

  static bool merge(State &into, const State &from);
  void walk(Block &block);
  void walkBranch(Operation *op);
  void walkLoop(LoopOp loop);
  void leave(Operation *terminator);

  State state = llvm::BitVector();
  DenseMap<Value, unsigned> bits;
  DenseMap<Operation *, LoopStates> loops;
};

/// Each function with a body, generic or not.
SmallVector<FuncOp> getDefinedFunctions(ModuleOp module);

} // namespace mlir::slangir::diagnose

#endif // SHADERDIALECT_TRANSFORMS_DIAGNOSE_FORWARDFLOW_H
