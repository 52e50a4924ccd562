// The order of the passes, from imported IR to each target's dialect.

#ifndef SHADERDIALECT_DRIVER_PIPELINES_H
#define SHADERDIALECT_DRIVER_PIPELINES_H

#include "ShaderDialect/Layout/LayoutOptions.h"
#include "ShaderDialect/Support/Capabilities.h"

#include <string>

namespace mlir {
class OpPassManager;
} // namespace mlir

namespace shader {

struct PipelineOptions {
  Target target = Target::SPIRV;
  bool optimize = true;
  bool debugInfo = false;
  /// Per-thread bytes for the tapes of one backward derivative.
  unsigned tapeBudget = 2048;
  bool reportCheckpoints = false;
  /// Whether all float arithmetic is `precise`.
  bool precise = false;
  unsigned spirvMinorVersion = 5;
  /// What the profile and the capabilities name. Only a profile sets a limit.
  Capability capabilities;
  std::vector<std::string> capabilityNames;
  bool hasProfile = false;
  /// Whether a module's only entry point keeps its name, instead of `main`.
  bool keepEntryPointName = false;
  /// Its own `target` and `shaderModel` are ignored.
  LayoutOptions layout;
  /// Receives the reflection JSON, if set.
  std::string *reflection = nullptr;
  /// Whether that says which bindings each entry point uses.
  bool reflectUse = false;
};

/// Reports the faults that only dataflow reveals. Changes nothing.
void buildDiagnosePipeline(mlir::OpPassManager &pm);

// Each of the following starts from imported IR, and extends the one before.

/// Leaves concrete functions with direct calls.
void buildSpecializePipeline(mlir::OpPassManager &pm,
                             const PipelineOptions &options);
/// Leaves functions in value form, with every derivative defined.
void buildAutodiffPipeline(mlir::OpPassManager &pm,
                           const PipelineOptions &options);
/// Leaves the `spirv` or the `emitc` dialect.
void buildTargetPipeline(mlir::OpPassManager &pm,
                         const PipelineOptions &options);

} // namespace shader

#endif // SHADERDIALECT_DRIVER_PIPELINES_H
