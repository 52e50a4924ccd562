// The passes that produce the legal form; Passes.td documents them.

#ifndef SHADERDIALECT_TRANSFORMS_LEGALIZE_PASSES_H
#define SHADERDIALECT_TRANSFORMS_LEGALIZE_PASSES_H

#include "ShaderDialect/Dialect/Dialect.h"
#include "ShaderDialect/Layout/LayoutOptions.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::slangir {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"

/// Leaves the JSON in `text` instead of printing it.
std::unique_ptr<Pass> createReflectPass(ReflectPassOptions options,
                                        std::string &text);

/// Attaches `options` to the module, for the passes that follow.
std::unique_ptr<Pass>
createAttachLayoutPass(const shader::LayoutOptions &options);

} // namespace mlir::slangir

#endif // SHADERDIALECT_TRANSFORMS_LEGALIZE_PASSES_H
