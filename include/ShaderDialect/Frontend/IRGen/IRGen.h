// Turns a checked program into generic slangir, as docs/ir.md describes it.

#ifndef SHADERDIALECT_FRONTEND_IRGEN_IRGEN_H
#define SHADERDIALECT_FRONTEND_IRGEN_IRGEN_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace shader::frontend {

class Program;

/// Emits the shader parameters, the entry points, and what those reach. The
/// module is meaningless if this reports an error.
mlir::OwningOpRef<mlir::ModuleOp> generateIR(Program &program,
                                             mlir::MLIRContext &context);

} // namespace shader::frontend

#endif // SHADERDIALECT_FRONTEND_IRGEN_IRGEN_H
