// Loops whose iterations can be numbered as the rows of a table.

#ifndef SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_TABLES_COUNTEDLOOP_H
#define SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_TABLES_COUNTEDLOOP_H

#include "ShaderDialect/Transforms/Optimize/Regions.h"
#include "ShaderDialect/Transforms/Optimize/StructuredLoop.h"

namespace mlir::slangir {

/// Each iteration has a *row*, which is proven to be less than `rows`. A loop
/// that counts down takes them from its counter, so that a loop and its reverse
/// agree. Any other starts at row 0.
struct CountedLoop {
  StructuredLoop view;
  uint64_t rows;
  /// If it counts down: the counter, and what that is in row 0.
  BlockArgument countdown;
  int64_t lowest = 0;

  static std::optional<CountedLoop> match(LoopOp loop, const ExitMap &exits);

  /// Makes the loop compute its row, as a `ui32`, for use after its test.
  Value createRow() const;
};

} // namespace mlir::slangir

#endif // SHADERDIALECT_LIB_TRANSFORMS_LEGALIZE_TABLES_COUNTEDLOOP_H
