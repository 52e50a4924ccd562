// Moves ops down to where a person would have written them.

#ifndef SHADERDIALECT_LIB_CONVERSION_SLANGIRTOEMITC_PLAN_SINKING_H
#define SHADERDIALECT_LIB_CONVERSION_SLANGIRTOEMITC_PLAN_SINKING_H

#include "ShaderDialect/Dialect/StructureOps.h"

namespace mlir::slangir::to_emitc {

/// Moves each `var` as close to its first use as its meaning allows, and leaves
/// before a loop's test only what the test needs.
void sinkOps(FuncOp function, SymbolTable &symbols);

/// Whether `ref` only takes a value through one call: its users are a store or
/// none, the call, and loads, in that order and in one block.
bool isCallTemporary(Value ref);

} // namespace mlir::slangir::to_emitc

#endif // SHADERDIALECT_LIB_CONVERSION_SLANGIRTOEMITC_PLAN_SINKING_H
