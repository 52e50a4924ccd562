// Gives the pipelines names and options that shader-opt can parse.

#include "ShaderDialect/Driver/Pipelines.h"
#include "ShaderDialect/Driver/Registration.h"

#include "mlir/Pass/PassOptions.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;
using namespace shader;
namespace cl = llvm::cl;

namespace {

struct TextualOptions : PassPipelineOptions<TextualOptions> {
  Option<Target> target{*this, "target", cl::desc("The target language"),
                        cl::values(clEnumValN(Target::SPIRV, "spirv", "SPIR-V"),
                                   clEnumValN(Target::HLSL, "hlsl", "HLSL"),
                                   clEnumValN(Target::GLSL, "glsl", "GLSL"))};
  Option<bool> optimize{*this, "optimize", cl::init(true),
                        cl::desc("Do more than correct code needs")};
  Option<unsigned> tapeBudget{
      *this, "tape-budget", cl::init(PipelineOptions().tapeBudget),
      cl::desc("Per-thread bytes for a backward derivative's tapes")};
  Option<bool> reportCheckpoints{
      *this, "report-checkpoints",
      cl::desc("Report what each backward derivative stores")};
};

} // namespace

static void registerPipeline(StringRef name, StringRef description,
                             void (*build)(OpPassManager &,
                                           const PipelineOptions &),
                             Target defaultTarget = Target::SPIRV) {
  PassPipelineRegistration<TextualOptions>(
      name, description, [=](OpPassManager &pm, const TextualOptions &text) {
        build(pm, {.target = text.target.hasValue() ? text.target.getValue()
                                                    : defaultTarget,
                   .optimize = text.optimize,
                   .tapeBudget = text.tapeBudget,
                   .reportCheckpoints = text.reportCheckpoints});
      });
}

void shader::registerPipelines() {
  registerPipeline("slangir-specialize", "From imported IR to concrete code",
                   buildSpecializePipeline);
  registerPipeline("slangir-autodiff",
                   "From imported IR to code with its derivatives",
                   buildAutodiffPipeline);
  registerPipeline("slangir-to-spirv", "From imported IR to the spirv dialect",
                   buildTargetPipeline);
  registerPipeline("slangir-to-emitc", "From imported IR to the emitc dialect",
                   buildTargetPipeline, Target::HLSL);
}
