// Writes the spirv dialect as a SPIR-V binary, or as assembly.

#ifndef SHADERDIALECT_TARGET_SPIRV_H
#define SHADERDIALECT_TARGET_SPIRV_H

#include "mlir/IR/BuiltinOps.h"

namespace shader {

struct SPIRVOutputOptions {
  /// Adds line numbers and the names of local values, from the locations.
  bool debugInfo = false;
  bool assembly = false;
};

/// Writes the only `spirv.module` in `module`.
llvm::LogicalResult writeSPIRV(mlir::ModuleOp module,
                               const SPIRVOutputOptions &options,
                               llvm::raw_ostream &os);

} // namespace shader

#endif // SHADERDIALECT_TARGET_SPIRV_H
