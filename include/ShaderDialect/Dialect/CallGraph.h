// Which functions call which, and an order that puts callees first.

#ifndef SHADERDIALECT_DIALECT_CALLGRAPH_H
#define SHADERDIALECT_DIALECT_CALLGRAPH_H

#include "ShaderDialect/Dialect/StructureOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::slangir {

/// The symbols that some roots reach, as they were when the graph was built.
/// Unlike MLIR's call graph, it keeps the call sites, visits only what is
/// reached, and can follow derivatives.
class CallGraph {
public:
  enum class Follow : uint8_t {
    Calls,
    /// A pending derivative also calls its custom rule, or else its primal.
    Derivatives,
    /// The rules of a reached symbol, and whatever else
    /// `forEachAttributeReference` finds, become further roots.
    Rules,
    /// Every mention of a symbol is an edge, so globals are nodes too.
    Mentions,
  };
  struct Edge {
    Operation *from, *to;
    /// The op to blame for the edge: a call, where there is one.
    Operation *site;
  };
  using CallFilter = function_ref<bool(CallOp)>;

  /// With a `filter`, ignores the calls that it rejects.
  CallGraph(ArrayRef<Operation *> roots, const SymbolTable &symbols,
            Follow follow = Follow::Calls, CallFilter filter = nullptr);
  /// Takes every function of `module` as a root.
  CallGraph(ModuleOp module, const SymbolTable &symbols,
            Follow follow = Follow::Calls);

  /// Each reached symbol comes after those that it leads to, cycles apart.
  ArrayRef<Operation *> getSymbols() const { return order; }
  /// The reached functions that have a body, in the same order.
  SmallVector<FuncOp> getDefinitions() const;
  ArrayRef<Edge> getEdges(Operation *from) const;
  ArrayRef<CallOp> getCallSites(FuncOp callee) const;

  /// Reports each cycle as a recursion. Every node must be a function.
  LogicalResult verifyAcyclic() const;

private:
  struct Node {
    SmallVector<Edge, 2> edges;
    SmallVector<CallOp, 2> callSites;
    /// Whether the search is inside it, and has found no cycle back to it.
    bool isOpen = true;
  };

  DenseMap<Operation *, Node> nodes;
  SmallVector<Operation *> order;
  /// One for each symbol that the search came back to.
  SmallVector<SmallVector<Edge>> cycles;
};

/// The roots and every symbol that they lead to, each after those it mentions.
SetVector<Operation *> getReachedSymbols(ArrayRef<Operation *> roots,
                                         const SymbolTable &symbols);

/// Calls `visit` with each symbol that the attributes of the module-level `op`
/// name, such as a derivative rule or an initializer.
void forEachAttributeReference(Operation *op,
                               function_ref<void(StringAttr)> visit);

/// Whether `module` declares a derivative or a context that is not defined yet.
bool awaitsAutodiff(ModuleOp module);

} // namespace mlir::slangir

#endif // SHADERDIALECT_DIALECT_CALLGRAPH_H
