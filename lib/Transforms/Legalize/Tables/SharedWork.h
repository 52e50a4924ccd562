// Finds what all the threads of a workgroup compute alike in a loop.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_TABLES_SHAREDWORK_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_TABLES_SHAREDWORK_H

#include "CountedLoop.h"

namespace mlir::slangir {

class Uniformity;

struct SharedWork {
  CountedLoop loop;
  /// Scalars and vectors, of Booleans or of 32 bits, that depend only on the
  /// row and that the rest of the loop needs. Any thread can compute them when
  /// the entry point starts, provided that it keeps its indices within bounds.
  SmallVector<Value> columns;
  /// The additions that an iteration would save by reading them instead.
  int64_t gain = 0;
};

/// `uniformity` must treat the workgroup as one subgroup. This also regroups
/// products, so that their shared factors make one column.
SmallVector<SharedWork, 0> findSharedWork(FuncOp entryPoint,
                                          const SymbolTable &symbols,
                                          const Uniformity &uniformity);

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_TABLES_SHAREDWORK_H
