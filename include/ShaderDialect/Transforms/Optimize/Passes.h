// The optimizer's passes; Passes.td documents them.

#ifndef SHADERDIALECT_TRANSFORMS_OPTIMIZE_PASSES_H
#define SHADERDIALECT_TRANSFORMS_OPTIMIZE_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::slangir {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ShaderDialect/Transforms/Optimize/Passes.h.inc"

} // namespace mlir::slangir

#endif // SHADERDIALECT_TRANSFORMS_OPTIMIZE_PASSES_H
