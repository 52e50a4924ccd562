// Turns a pipeline's result into the bytes of an output file.

#ifndef SHADERDIALECT_LIB_DRIVER_EMIT_H
#define SHADERDIALECT_LIB_DRIVER_EMIT_H

#include "ShaderDialect/Driver/Options.h"

#include "mlir/IR/BuiltinOps.h"

namespace shader {

mlir::OpPrintingFlags getPrintingFlags(const Compilation &options);

/// Writes `module` to `code` as `options.output`.
llvm::LogicalResult emit(mlir::ModuleOp module, const Compilation &options,
                         std::string &code);

} // namespace shader

#endif // SHADERDIALECT_LIB_DRIVER_EMIT_H
