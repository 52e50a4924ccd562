// Every target's list of passes. docs/ir.md says what each stage guarantees.

#include "ShaderDialect/Driver/Pipelines.h"

#include "mlir/Pass/PassManager.h"

using namespace mlir;
using namespace shader;

void shader::buildDiagnosePipeline(OpPassManager &pm) {}

void shader::buildSpecializePipeline(OpPassManager &pm,
                                     const PipelineOptions &options) {
  // Diagnosing generic code reports a fault once, not once per instance.
  buildDiagnosePipeline(pm);
}

void shader::buildAutodiffPipeline(OpPassManager &pm,
                                   const PipelineOptions &options) {
  buildSpecializePipeline(pm, options);
}

void shader::buildTargetPipeline(OpPassManager &pm,
                                 const PipelineOptions &options) {
  buildAutodiffPipeline(pm, options);
}
