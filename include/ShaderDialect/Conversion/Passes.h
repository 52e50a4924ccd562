// The back ends' passes; Passes.td documents them.

#ifndef SHADERDIALECT_CONVERSION_PASSES_H
#define SHADERDIALECT_CONVERSION_PASSES_H

#include "ShaderDialect/Backends/Backend.h"
#include "ShaderDialect/Dialect/Dialect.h"
#include "ShaderDialect/Support/Target.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::slangir {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ShaderDialect/Conversion/Passes.h.inc"

} // namespace mlir::slangir

#endif // SHADERDIALECT_CONVERSION_PASSES_H
