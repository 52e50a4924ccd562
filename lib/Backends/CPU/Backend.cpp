// The passes and the patterns that CPU needs.

#include "../Backends.h"
#include "Kernel.h"

#include "ShaderDialect/Target/LLVM.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace shader;

/// These tidy the masks and move what is uniform out of loops; slangir has done
/// the rest.
static constexpr StringLiteral passesForCPU =
    "coro-early,function(sroa,early-cse,simplifycfg),cgscc(inline),"
    "function(sroa,instcombine<no-verify-fixpoint>,loop-mssa(loop-rotate,licm),"
    "early-cse<memssa>,simplifycfg,adce),"
    "cgscc(coro-split),coro-cleanup,always-inline,function(instsimplify,"
    "simplifycfg)";

namespace {
struct CPUBackend : Backend {
  void addPasses(OpPassManager &pm,
                 const PipelineOptions &options) const override {
    PipelineOptions withBlock = options;
    withBlock.takesLaunchBlock = true;
    // A sum in the thread's cache costs less than finding the runs would.
    addNativePasses(
        pm, withBlock,
        {.groupSize = Processor::getCPU(options.processor).getVectorLanes(),
         .isGroupWhole = true});
  }

  void expandOperations(ModuleOp module) const override {
    expansions::reduceToPrimitives(module);
  }

  to_llvm::ConverterFactory getKernelConverter() const override {
    return to_llvm::createConverter<to_llvm::CPUConverter>;
  }

  LogicalResult write(ModuleOp module, const PipelineOptions &options,
                      bool assembly, raw_ostream &os) const override {
    return writeMachineCode(
        module,
        {Processor::getCPU(options.processor), passesForCPU.str(), assembly},
        os);
  }
};
} // namespace

std::unique_ptr<Backend> shader::createCPUBackend() {
  return std::make_unique<CPUBackend>();
}
