// Which values depend on which, through operands, branches, variables and
// calls. It errs on the side of a dependence: a variable is one node, whatever
// its parts, and so is all that a function gives back.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_FLOW_FLOWGRAPH_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_FLOW_FLOWGRAPH_H

#include "ShaderDialect/Dialect/Ops.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::slangir {

class FlowGraph {
public:
  /// An op stands for a global's contents, for what a function or a call gives
  /// back, or for the way that control takes through its regions.
  using Node = llvm::PointerUnion<Value, Operation *>;
  enum class Toward : uint8_t { Sources, Dependents };

  FlowGraph(ModuleOp module, Toward direction);

  /// Reaches `seeds`, and all that they lead to. What enters a function by one
  /// call does not leave it by another.
  void spread(ArrayRef<Node> seeds);
  bool isReached(Node node) const { return reached.contains(node); }

private:
  enum class Step : uint8_t { Local, ToCallee, ToCaller };

  void add(Node from, Node to, Step step = Step::Local);
  void addAll(ValueRange from, Node to);
  void addPairs(ValueRange from, ValueRange to, Step step = Step::Local);
  void addControl(Operation *op, Node to);
  Node getMemory(Value ref) const;
  void visit(Operation *op);
  void visitFunction(FuncOp function);
  void visitCall(CallOp call);
  void visitExit(ExitOpInterface exit);

  SymbolTable symbols;
  Toward direction;
  DenseMap<Node, SmallVector<std::pair<Node, Step>, 2>> edges;
  /// Whether the search may go on from the node to its function's callers.
  DenseMap<Node, bool> reached;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_FLOW_FLOWGRAPH_H
