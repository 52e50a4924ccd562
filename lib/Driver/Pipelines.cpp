// The passes that all targets share. Each back end lists its own under
// lib/Backends, and docs/ir.md says what each stage guarantees.

#include "ShaderDialect/Driver/Pipelines.h"

#include "ShaderDialect/Transforms/Autodiff/Passes.h"
#include "ShaderDialect/Transforms/Diagnose/Passes.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"
#include "ShaderDialect/Transforms/Link/Passes.h"
#include "ShaderDialect/Transforms/Optimize/Passes.h"
#include "ShaderDialect/Transforms/Specialize/Passes.h"

#include "mlir/Pass/PassManager.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace shader;
using slangir::Phase;

void shader::buildDiagnosePipeline(OpPassManager &pm) {
  pm.addPass(slangir::createCheckInitializationPass());
  pm.addPass(slangir::createCheckReturnsPass());
  pm.addPass(slangir::createCheckDerivativesPass());
}

static void addSpecialization(OpPassManager &pm,
                              const PipelineOptions &options) {
  // Diagnosing generic code reports a fault once, not once per instance.
  buildDiagnosePipeline(pm);
  slangir::LinkPassOptions link;
  link.capabilities.push_back("spirv_1_" +
                              std::to_string(options.spirvMinorVersion));
  link.capabilities.push_back(llvm::formatv("cuda_sm_{0}_{1}",
                                            options.getCUDAVersion() / 100,
                                            options.getCUDAVersion() % 100));
  llvm::append_range(link.capabilities, options.capabilityNames);
  // The library tests these two names, which several others imply.
  if (options.capabilities.hasCooperativeMatrices)
    link.capabilities.push_back("cooperative_matrix");
  if (options.capabilities.hasCooperativeVectors)
    link.capabilities.push_back("spvCooperativeVectorNV");
  pm.addPass(slangir::createLinkPass(link));
  pm.addPass(slangir::createSpecializePass());
  pm.addPass(slangir::createCheckStaticGenericsPass());
  pm.addPass(slangir::createCheckInterfaceValuesPass());
  pm.addPass(slangir::createNarrowDispatchPass());
  pm.addPass(slangir::createLowerExistentialsPass());
  pm.addPass(slangir::createSeparateStagesPass());
  // Only now is it known which code is reached, and what each call calls.
  pm.addPass(slangir::createCheckRecursionPass());
  pm.addPass(slangir::createCheckCapabilitiesPass());
  pm.addPass(slangir::createCheckSpreadMatricesPass());
  if (!getTargetInfo(options.target).allowsMissingReturn)
    pm.addPass(slangir::createCheckReturnsPass({.required = true}));
  if (getTargetInfo(options.target).findCase("cuda"))
    pm.addPass(slangir::createTranslateTargetCodePass());
}

static void addOptimization(OpPassManager &pm, const PipelineOptions &options,
                            bool forAutodiff) {
  // People read text and step through debug builds, function by function.
  pm.addPass(slangir::createOptimizePass(
      {.requiredOnly = !options.optimize,
       .keepFunctions =
           options.debugInfo || getTargetInfo(options.target).isSourceCode,
       .forAutodiff = forAutodiff,
       .thorough =
           !forAutodiff && getTargetInfo(options.target).isMachineCode}));
}

static void addDifferentiation(OpPassManager &pm,
                               const PipelineOptions &options) {
  pm.addPass(slangir::createInitializeGlobalsPass());
  // An input is filled before any initializer reads it.
  pm.addPass(slangir::createConnectStageGlobalsPass());
  pm.addPass(slangir::createDescribePrimitivesPass());
  pm.addPass(slangir::createIsolateContextsPass());
  // Promotion erases the variables and fields that are `precise` or `no_diff`.
  pm.addPass(slangir::createMarkPrecisePass({.all = options.precise}));
  pm.addPass(slangir::createDetachPass());
  pm.addPass(slangir::createPromotePass());
  // Inlining erases the calls that are to blame.
  pm.addPass(slangir::createCheckLossesPass());
  addOptimization(pm, options, /*forAutodiff=*/true);
  pm.addPass(slangir::createDifferentiatePass({options.tapeBudget,
                                               options.reportCheckpoints,
                                               /*deferCheckpoints=*/true}));
  pm.addPass(slangir::createCheckpointPass(
      {options.tapeBudget, options.reportCheckpoints}));
}

static void addConversion(OpPassManager &pm, const PipelineOptions &options) {
  addOptimization(pm, options, /*forAutodiff=*/false);
  pm.addPass(slangir::createCheckAssertionsPass());
  const TargetInfo &target = getTargetInfo(options.target);
  if (target.bindings == BindingModel::Addresses) {
    bool emulates = options.takesLaunchBlock || target.emulatesTextures;
    pm.addPass(
        slangir::createLowerTexturesPass({.takesNoGradients = !emulates}));
    // Its routines use intrinsics that may need routines too.
    if (emulates)
      pm.addPass(slangir::createEmulateTexturesPass());
  }
  // Derivatives and constants come from the operations, not from their
  // routines. Those of small floats use intrinsics that may need others.
  pm.addPass(slangir::createLowerSmallFloatsPass());
  pm.addPass(slangir::createReplaceIntrinsicsPass({options.precise}));
  getBackend(options.target).addPasses(pm, options);
}

LogicalResult shader::buildPipeline(OpPassManager &pm, ModuleOp module,
                                    const PipelineOptions &options,
                                    std::optional<Phase> last) {
  module.getContext()->loadDialect<slangir::SlangIRDialect>();
  if (failed(slangir::selectTarget(module, getTargetInfo(options.target).name,
                                   options.getShaderModel())))
    return failure();
  auto isDue = [&](Phase phase) {
    return slangir::getPhase(module) < phase && phase <= last.value_or(phase);
  };
  if (isDue(Phase::Specialized))
    addSpecialization(pm, options);
  if (isDue(Phase::Differentiated))
    addDifferentiation(pm, options);
  if (!last)
    addConversion(pm, options);
  return success();
}
