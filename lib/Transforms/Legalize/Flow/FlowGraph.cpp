// Which values depend on which.

#include "FlowGraph.h"

#include "ShaderDialect/Dialect/CallGraph.h"

using namespace mlir;
using namespace mlir::slangir;

FlowGraph::FlowGraph(ModuleOp module, Toward direction)
    : symbols(module), direction(direction) {
  for (FuncOp function : module.getOps<FuncOp>())
    function.walk([&](Operation *op) { visit(op); });
}

void FlowGraph::add(Node from, Node to, Step step) {
  if (direction == Toward::Sources) {
    std::swap(from, to);
    if (step != Step::Local)
      step = step == Step::ToCallee ? Step::ToCaller : Step::ToCallee;
  }
  edges[from].emplace_back(to, step);
}

void FlowGraph::addAll(ValueRange from, Node to) {
  for (Value value : from)
    add(value, to);
}

void FlowGraph::addPairs(ValueRange from, ValueRange to, Step step) {
  for (auto [source, dependent] : llvm::zip(from, to))
    add(source, dependent, step);
}

/// Makes `to` depend on whether `op` runs.
void FlowGraph::addControl(Operation *op, Node to) {
  if (!isa<FuncOp>(op->getParentOp()))
    add(op->getParentOp(), to);
}

FlowGraph::Node FlowGraph::getMemory(Value ref) const {
  Value root = getRootRef(ref);
  if (auto global = root.getDefiningOp<GlobalRefOp>())
    return symbols.lookup(global.getGlobalAttr().getAttr());
  return root;
}

void FlowGraph::visitFunction(FuncOp function) {
  Operation *node = function;
  // A derivative comes from its primal, and from that function's rules.
  forEachAttributeReference(node, [&](StringAttr symbol) {
    if (Operation *mentioned = symbols.lookup(symbol))
      add(mentioned, node, Step::ToCaller);
  });
  for (Value argument : function.getArguments())
    if (isa<RefType>(argument.getType()))
      add(argument, node);
}

void FlowGraph::visitCall(CallOp call) {
  Operation *node = call;
  auto callee = call.lookupCallee(symbols);
  addPairs(call.getArguments(), callee.getArguments(), Step::ToCallee);
  add(callee.getOperation(), node, Step::ToCaller);
  addAll(call.getArguments(), node);
  for (Value result : call.getResults())
    add(node, result);
  for (Value argument : call.getArguments())
    if (isa<RefType>(argument.getType())) {
      add(node, getMemory(argument));
      addControl(call, getMemory(argument));
    }
}

void FlowGraph::visitExit(ExitOpInterface exit) {
  Operation *target = exit.getTarget();
  if (isa<FuncOp>(target))
    addAll(exit->getOperands(), target);
  addPairs(exit->getOperands(), exit.getDestinations());
  addControl(exit, target);
}

void FlowGraph::visit(Operation *op) {
  if (auto function = dyn_cast<FuncOp>(op))
    return visitFunction(function);
  if (auto call = dyn_cast<CallOp>(op))
    return visitCall(call);
  if (auto exit = dyn_cast<ExitOpInterface>(op))
    return visitExit(exit);
  if (op->getNumRegions() != 0) {
    ValueRange carried = op->getRegion(0).getArguments();
    isa<LoopOp>(op) ? addPairs(op->getOperands(), carried)
                    : addAll(op->getOperands(), op);
    addControl(op, op);
    for (ValueRange values : {carried, ValueRange(op->getResults())})
      for (Value value : values)
        add(op, value);
    return;
  }
  if (auto global = dyn_cast<GlobalRefOp>(op))
    add(getMemory(global), op->getResult(0));
  if (isa<StoreOp, AtomicOp>(op)) {
    Node memory = getMemory(op->getOperand(isa<StoreOp>(op) ? 1 : 0));
    addAll(op->getOperands(), memory);
    addControl(op, memory);
  }
  for (Value result : op->getResults())
    addAll(op->getOperands(), result);
}

void FlowGraph::spread(ArrayRef<Node> seeds) {
  SmallVector<Node> worklist;
  auto reach = [&](Node node, bool mayLeave) {
    // A global belongs to no call.
    mayLeave |= isa_and_present<GlobalOp>(dyn_cast<Operation *>(node));
    auto [known, isNew] = reached.try_emplace(node, mayLeave);
    if (isNew || (mayLeave && !std::exchange(known->second, true)))
      worklist.push_back(node);
  };
  for (Node seed : seeds)
    reach(seed, true);
  while (!worklist.empty()) {
    Node node = worklist.pop_back_val();
    bool mayLeave = reached[node];
    for (auto [next, step] : edges[node])
      if (mayLeave || step != Step::ToCaller)
        reach(next, mayLeave && step != Step::ToCallee);
  }
}
