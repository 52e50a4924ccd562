// Which functions and globals an entry point uses.

#include "ShaderDialect/Layout/Reachability.h"

using namespace mlir;

SetVector<Operation *> slangir::getReachedSymbols(ArrayRef<Operation *> roots,
                                                  const SymbolTable &symbols) {
  DenseSet<Operation *> seen;
  SetVector<Operation *> order;
  auto visit = [&](auto &self, Operation *symbol) -> void {
    if (!symbol || !seen.insert(symbol).second)
      return;
    if (auto uses = SymbolTable::getSymbolUses(symbol))
      for (const SymbolTable::SymbolUse &use : *uses)
        self(self, symbols.lookup(use.getSymbolRef().getRootReference()));
    order.insert(symbol);
  };
  for (Operation *root : roots)
    visit(visit, root);
  return order;
}
