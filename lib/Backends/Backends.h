// The runs of passes that the targets' lists share.

#ifndef SHADERDIALECT_LIB_BACKENDS_BACKENDS_H
#define SHADERDIALECT_LIB_BACKENDS_BACKENDS_H

#include "ShaderDialect/Backends/Backend.h"
#include "ShaderDialect/Conversion/Expansions.h"
#include "ShaderDialect/Conversion/Passes.h"
#include "ShaderDialect/Transforms/Optimize/Passes.h"

#include "mlir/Pass/PassManager.h"

namespace shader {

#define TARGET(Name, ...) std::unique_ptr<Backend> create##Name##Backend();
#include "ShaderDialect/Support/Targets.def"

/// Gives the parameters bindings, and the entry points inputs and outputs.
/// Afterwards each use of a resource names its global.
void addInterfacePasses(mlir::OpPassManager &pm,
                        const PipelineOptions &options);
/// Makes the layout of textures, pointers and buffers explicit, and cleans up.
void addMemoryPasses(mlir::OpPassManager &pm, const PipelineOptions &options);
/// Leaves value form, and rewrites the operations and types that the target
/// lacks. The result is the legal form.
void addPreparationPasses(mlir::OpPassManager &pm,
                          const PipelineOptions &options);
/// Does all of the above for a target that LLVM compiles, where a resource is
/// an address and every shape exists.
void addNativePasses(mlir::OpPassManager &pm, const PipelineOptions &options,
                     const mlir::slangir::ReduceAtomicsPassOptions &sums);

} // namespace shader

#endif // SHADERDIALECT_LIB_BACKENDS_BACKENDS_H
