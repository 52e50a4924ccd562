// The passes of the Specialize stage; Passes.td documents them.

#ifndef SHADERDIALECT_TRANSFORMS_SPECIALIZE_PASSES_H
#define SHADERDIALECT_TRANSFORMS_SPECIALIZE_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::slangir {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ShaderDialect/Transforms/Specialize/Passes.h.inc"

} // namespace mlir::slangir

#endif // SHADERDIALECT_TRANSFORMS_SPECIALIZE_PASSES_H
