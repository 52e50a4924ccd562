// The order of the passes, from imported IR to each target's dialect.

#ifndef SHADERDIALECT_DRIVER_PIPELINES_H
#define SHADERDIALECT_DRIVER_PIPELINES_H

#include "ShaderDialect/Backends/Backend.h"
#include "ShaderDialect/Dialect/Target.h"

namespace shader {

/// Reports the faults that only dataflow reveals. Changes nothing.
void buildDiagnosePipeline(mlir::OpPassManager &pm);

/// Records the target on `module`, and adds the passes that take it from its
/// phase to `last`, or to the target's dialect if `last` is absent. Reports a
/// module that is for another target.
llvm::LogicalResult
buildPipeline(mlir::OpPassManager &pm, mlir::ModuleOp module,
              const PipelineOptions &options,
              std::optional<mlir::slangir::Phase> last = {});

} // namespace shader

#endif // SHADERDIALECT_DRIVER_PIPELINES_H
