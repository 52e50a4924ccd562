// Erases the functions and globals that nothing reaches.

#include "ShaderDialect/Dialect/CallGraph.h"
#include "ShaderDialect/Dialect/LateSizes.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"

using namespace mlir;
using namespace mlir::slangir;

static bool isRoot(Operation &op, bool dropParameters) {
  if (auto function = dyn_cast<FuncOp>(op))
    return function.isRoot();
  auto global = dyn_cast<GlobalOp>(op);
  if (!global)
    return true;
  return !dropParameters && global.getSpace() != AddressSpace::Private &&
         global.getSpace() != AddressSpace::Workgroup;
}

void slangir::eraseDeadSymbols(ModuleOp module, bool dropParameters) {
  DenseMap<StringAttr, Operation *> unreached;
  SmallVector<Operation *> worklist;
  for (Operation &op : module) {
    if (isRoot(op, dropParameters))
      worklist.push_back(&op);
    else
      unreached[SymbolTable::getSymbolName(&op)] = &op;
  }

  auto reach = [&](StringAttr name) {
    if (auto found = unreached.find(name); found != unreached.end()) {
      worklist.push_back(found->second);
      unreached.erase(found);
    }
  };
  auto reachSizes = [&](Type type) {
    if (dropParameters)
      type.walk([&](ArrayType array) {
        if (StringAttr size = getLateSize(array))
          reach(size);
      });
  };
  while (!worklist.empty() && !unreached.empty()) {
    Operation *symbol = worklist.pop_back_val();
    forEachAttributeReference(symbol, reach);
    symbol->walk([&](Operation *op) {
      if (auto call = dyn_cast<CallOp>(op))
        reach(call.getCalleeAttr().getAttr());
      else if (auto ref = dyn_cast<GlobalRefOp>(op))
        reach(ref.getGlobalAttr().getAttr());
      else if (auto var = dyn_cast<VarOp>(op))
        reachSizes(var.getType());
      else if (auto global = dyn_cast<GlobalOp>(op))
        reachSizes(global.getType());
    });
  }
  for (Operation *symbol : llvm::make_second_range(unreached))
    symbol->erase();
}
