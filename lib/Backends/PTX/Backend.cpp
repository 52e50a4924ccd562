// The passes and the patterns that PTX needs.

#include "../Backends.h"
#include "Kernel.h"

#include "ShaderDialect/Target/LLVM.h"
#include "ShaderDialect/Transforms/Optimize/Effects.h"
#include "ShaderDialect/Transforms/Optimize/Transforms.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/InterleavedRange.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace shader;

static std::string getChip(const PipelineOptions &options) {
  unsigned version = options.getCUDAVersion();
  return options.processor.empty()
             ? "sm_" + std::to_string(version / 100 * 10 + version % 100)
             : options.processor;
}

namespace {
struct PTXBackend : Backend {
  void addPasses(OpPassManager &pm,
                 const PipelineOptions &options) const override {
    PipelineOptions forChip = options;
    forChip.processor = getChip(options);
    addNativePasses(pm, forChip,
                    {.groupSize = to_llvm::PTXConverter::warpSize,
                     .isGroupWhole = true,
                     .sumsRuns = true});
  }

  void expandOperations(ModuleOp module) const override {
    // Without early exits, the lanes that enter a branch all reach its end,
    // where they can wait for each other.
    if (to_llvm::needsReconvergence(module)) {
      SymbolTable symbols(module);
      EffectAnalysis effects(symbols);
      for (FuncOp function : module.getOps<FuncOp>())
        if (!function.isDeclaration())
          structureControlFlow(function, effects);
    }
    expansions::reduceToPrimitives(module);
  }

  to_llvm::ConverterFactory getKernelConverter() const override {
    return to_llvm::createConverter<to_llvm::PTXConverter>;
  }

  LogicalResult write(ModuleOp module, const PipelineOptions &options,
                      bool assembly, raw_ostream &os) const override {
    // slangir has optimized the code, and the driver's assembler does so again.
    // Arithmetic that sank past the guards of later loads would keep all that
    // it reads in registers until then.
    SmallString<0> text;
    llvm::raw_svector_ostream stream(text);
    if (failed(writeMachineCode(
            module,
            {.processor = Processor::getGPU(getChip(options)),
             .assembly = true,
             .sinks = options.boundsChecks == BoundsChecks::None},
            stream)))
      return failure();
    // LLVM flushes the denormals of halves with those of floats. They begin at
    // 6e-5, where gradients often lie, and cost nothing.
    os << llvm::interleaved(llvm::split(text, ".ftz.f16"), ".f16");
    return success();
  }
};
} // namespace

std::unique_ptr<Backend> shader::createPTXBackend() {
  return std::make_unique<PTXBackend>();
}
