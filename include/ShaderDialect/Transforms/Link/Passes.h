// The passes of the Link stage; Passes.td documents them.

#ifndef SHADERDIALECT_TRANSFORMS_LINK_PASSES_H
#define SHADERDIALECT_TRANSFORMS_LINK_PASSES_H

#include "ShaderDialect/Dialect/Dialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::slangir {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ShaderDialect/Transforms/Link/Passes.h.inc"

} // namespace mlir::slangir

#endif // SHADERDIALECT_TRANSFORMS_LINK_PASSES_H
