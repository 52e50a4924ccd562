// Which functions and globals an entry point uses.

#ifndef SHADERDIALECT_LAYOUT_REACHABILITY_H
#define SHADERDIALECT_LAYOUT_REACHABILITY_H

#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::slangir {

/// The roots and every symbol that they lead to, each after those it mentions.
SetVector<Operation *> getReachedSymbols(ArrayRef<Operation *> roots,
                                         const SymbolTable &symbols);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LAYOUT_REACHABILITY_H
