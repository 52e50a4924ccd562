// Which symbols a symbol needs, and an order that puts callees first.

#include "CallOrder.h"

#include <deque>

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
    search(function.getDerivativeAttr());
    search(function.getEntryPointAttr());
  } else if (auto global = dyn_cast<GlobalOp>(op)) {
    search(global.getInitializerAttr());
  } else {
    search(op->getAttrDictionary());
  }
}

bool slangir::isPendingDerivative(Operation &op) {
  auto function = dyn_cast<FuncOp>(op);
  return function && function.getDerivativeAttr() && function.isDeclaration();
}

namespace {

class CallSorter {
public:
  CallSorter(SymbolTable &symbols, bool followRules)
      : symbols(symbols), followRules(followRules) {}

  FailureOr<CallOrder> run(ArrayRef<Operation *> given) {
    roots.assign(given.begin(), given.end());
    for (; !roots.empty(); roots.pop_front())
      if (failed(visit(roots.front())))
        return failure();
    return std::move(order);
  }

private:
  LogicalResult visit(Operation *op);
  LogicalResult visitCall(FuncOp caller, CallOp call, unsigned siblings);

  SymbolTable &symbols;
  bool followRules;
  CallOrder order;
  std::deque<Operation *> roots;
  /// For each op that was reached, whether its visit has ended.
  DenseMap<Operation *, bool> finished;
};

} // namespace

LogicalResult CallSorter::visit(Operation *op) {
  if (!finished.try_emplace(op, false).second)
    return success();
  if (followRules)
    forEachAttributeReference(op, [&](StringAttr name) {
      if (Operation *named = symbols.lookup(name))
        roots.push_back(named);
    });
  auto function = dyn_cast<FuncOp>(op);
  if (function && !function.isDeclaration()) {
    SmallVector<CallOp> calls;
    function.walk([&](CallOp call) { calls.push_back(call); });
    for (CallOp call : calls)
      if (failed(visitCall(function, call, calls.size())))
        return failure();
    order.functions.push_back(function);
  }
  finished[op] = true;
  return success();
}

LogicalResult CallSorter::visitCall(FuncOp caller, CallOp call,
                                    unsigned siblings) {
  auto callee = symbols.lookup<FuncOp>(call.getCalleeAttr().getAttr());
  order.callers[callee].push_back(caller);
  order.siblingCounts[callee] = siblings;
  if (!finished.lookup_or(callee, true))
    return emitError(call.getLoc())
           << "'" << callee.getDisplayName()
           << "' is recursive, which shaders cannot be";
  return visit(callee);
}

FailureOr<CallOrder> CallOrder::compute(ArrayRef<Operation *> roots,
                                        SymbolTable &symbols,
                                        bool followRules) {
  return CallSorter(symbols, followRules).run(roots);
}
