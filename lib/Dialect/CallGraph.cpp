// Which functions call which, and an order that puts callees first.

#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/DerivedConstants.h"

#include "ShaderDialect/Dialect/AutodiffOps.h"

using namespace mlir;
using namespace mlir::slangir;

void slangir::forEachAttributeReference(Operation *op,
                                        function_ref<void(StringAttr)> visit) {
  auto search = [&](Attribute root) {
    if (!root)
      return;
    // Types name no symbol once specialized, and can be large.
    root.walk<WalkOrder::PreOrder>(
        [&](FlatSymbolRefAttr symbol) { visit(symbol.getAttr()); },
        [](Type) { return WalkResult::skip(); });
  };
  if (auto function = dyn_cast<FuncOp>(op)) {
    search(function.getForwardDerivativeAttr());
    search(function.getBackwardDerivativeAttr());
    search(function.getPrimalSubstituteAttr());
    search(function.getPropagatePassAttr());
    search(function.getDerivativeAttr());
    search(function.getEntryPointAttr());
  } else if (auto global = dyn_cast<GlobalOp>(op)) {
    search(global.getInitializerAttr());
    search(getDerivation(global));
  } else {
    search(op->getAttrDictionary());
  }
}

bool slangir::awaitsAutodiff(ModuleOp module) {
  return llvm::any_of(module, [](Operation &op) {
    auto function = dyn_cast<FuncOp>(op);
    return function ? function.isPendingDerivative()
                    : isa<ContextDefinitionOp>(op);
  });
}

/// The edge from a pending `derivative` to the function whose code it will run.
static CallGraph::Edge getDerivativeEdge(FuncOp derivative,
                                         const SymbolTable &symbols) {
  DerivativeAttr request = derivative.getDerivativeAttr();
  auto primal = symbols.lookup<FuncOp>(request.getPrimal().getAttr());
  if (!primal)
    return {};
  auto resolve = [&](Attribute attribute) {
    auto name = dyn_cast_if_present<FlatSymbolRefAttr>(attribute);
    return name ? symbols.lookup<FuncOp>(name.getAttr()) : FuncOp();
  };
  FuncOp callee = resolve(request.getMode() == DerivativeMode::Forward
                              ? primal.getForwardDerivativeAttr()
                              : primal.getBackwardDerivativeAttr());
  // A primal pass runs no rule, unless that rule is a handwritten primal pass.
  if (!callee || (request.getMode() == DerivativeMode::PrimalPass &&
                  !callee.getPropagatePassAttr()))
    callee = resolve(primal.getPrimalSubstituteAttr());
  return {derivative, callee ? callee : primal, primal};
}

static SmallVector<CallGraph::Edge, 2> findEdges(Operation *from,
                                                 const SymbolTable &symbols,
                                                 CallGraph::Follow follow,
                                                 CallGraph::CallFilter filter) {
  SmallVector<CallGraph::Edge, 2> edges;
  auto function = dyn_cast<FuncOp>(from);
  if (follow == CallGraph::Follow::Mentions) {
    if (auto uses = SymbolTable::getSymbolUses(from))
      for (const SymbolTable::SymbolUse &use : *uses)
        edges.push_back({from,
                         symbols.lookup(use.getSymbolRef().getRootReference()),
                         use.getUser()});
  } else if (follow == CallGraph::Follow::Derivatives && function &&
             function.isPendingDerivative()) {
    edges.push_back(getDerivativeEdge(function, symbols));
  } else {
    from->walk([&](CallOp call) {
      if (!filter || filter(call))
        edges.push_back({from, call.lookupCallee(symbols), call});
    });
  }
  llvm::erase_if(edges, [](const CallGraph::Edge &edge) { return !edge.to; });
  return edges;
}

// A depth-first search with its own stack, since calls nest without limit.
CallGraph::CallGraph(ArrayRef<Operation *> roots, const SymbolTable &symbols,
                     Follow follow, CallFilter filter) {
  SmallVector<Operation *> queue(roots);
  // The symbols that the search is inside, and how many edges each has taken.
  SmallVector<std::pair<Operation *, size_t>> stack;
  auto enter = [&](Operation *symbol) -> Node & {
    auto [entry, isNew] = nodes.try_emplace(symbol);
    Node &node = entry->second;
    if (isNew) {
      node.edges = findEdges(symbol, symbols, follow, filter);
      stack.emplace_back(symbol, 0);
      if (follow == Follow::Rules)
        forEachAttributeReference(symbol, [&](StringAttr name) {
          queue.push_back(symbols.lookup(name));
        });
    } else if (std::exchange(node.isOpen, false)) {
      SmallVector<Edge> &cycle = cycles.emplace_back();
      for (auto [caller, taken] : stack)
        if (caller == symbol || !cycle.empty())
          cycle.push_back(getEdges(caller)[taken - 1]);
    }
    return node;
  };

  for (size_t next = 0; next != queue.size(); ++next) {
    if (queue[next])
      enter(queue[next]);
    while (!stack.empty()) {
      Node &top = nodes[stack.back().first];
      if (stack.back().second == top.edges.size()) {
        top.isOpen = false;
        order.push_back(stack.pop_back_val().first);
        continue;
      }
      Edge edge = top.edges[stack.back().second++];
      Node &callee = enter(edge.to);
      if (auto call = dyn_cast<CallOp>(edge.site))
        callee.callSites.push_back(call);
    }
  }
}

CallGraph::CallGraph(ModuleOp module, const SymbolTable &symbols, Follow follow)
    : CallGraph(llvm::to_vector_of<Operation *>(module.getOps<FuncOp>()),
                symbols, follow) {}

SmallVector<FuncOp> CallGraph::getDefinitions() const {
  SmallVector<FuncOp> functions;
  for (Operation *symbol : order)
    if (auto function = dyn_cast<FuncOp>(symbol);
        function && !function.isDeclaration())
      functions.push_back(function);
  return functions;
}

ArrayRef<CallGraph::Edge> CallGraph::getEdges(Operation *from) const {
  auto found = nodes.find(from);
  return found == nodes.end() ? ArrayRef<Edge>() : found->second.edges;
}

ArrayRef<CallOp> CallGraph::getCallSites(FuncOp callee) const {
  auto found = nodes.find(callee);
  return found == nodes.end() ? ArrayRef<CallOp>() : found->second.callSites;
}

LogicalResult CallGraph::verifyAcyclic() const {
  constexpr size_t mostNotes = 8;
  auto getName = [](Operation *op) {
    return cast<FuncOp>(op).getDisplayName();
  };
  for (SmallVector<Edge> cycle : cycles) {
    // A derivative has no call in the source to point at, so start elsewhere.
    auto isCall = [](const Edge &edge) { return isa<CallOp>(edge.site); };
    std::rotate(cycle.begin(), llvm::find_if(cycle, isCall), cycle.end());
    InFlightDiagnostic error = emitError(cycle.front().site->getLoc());
    error << "this call leads back to '" << getName(cycle.front().from)
          << "', and a shader cannot recurse";
    for (const Edge &edge : ArrayRef(cycle).drop_front().take_front(mostNotes))
      error.attachNote(edge.site->getLoc())
          << "'" << getName(edge.from) << "' calls '" << getName(edge.to)
          << "' here";
  }
  return success(cycles.empty());
}

SetVector<Operation *> slangir::getReachedSymbols(ArrayRef<Operation *> roots,
                                                  const SymbolTable &symbols) {
  return {llvm::from_range,
          CallGraph(roots, symbols, CallGraph::Follow::Mentions).getSymbols()};
}
