// Every target's list of passes. docs/ir.md says what each stage guarantees.

#include "ShaderDialect/Driver/Pipelines.h"

#include "ShaderDialect/Conversion/Passes.h"
#include "ShaderDialect/Transforms/Autodiff/Passes.h"
#include "ShaderDialect/Transforms/Diagnose/Passes.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"
#include "ShaderDialect/Transforms/Link/Passes.h"
#include "ShaderDialect/Transforms/Optimize/Passes.h"
#include "ShaderDialect/Transforms/Specialize/Passes.h"

#include "mlir/Pass/PassManager.h"

using namespace mlir;
using namespace shader;

void shader::buildDiagnosePipeline(OpPassManager &pm) {
  pm.addPass(slangir::createCheckInitializationPass());
  pm.addPass(slangir::createCheckReturnsPass());
  pm.addPass(slangir::createCheckDerivativesPass());
}

/// The latest that the code may use, or 0 for any.
static unsigned getShaderModel(const PipelineOptions &options) {
  return options.hasProfile ? options.capabilities.shaderModel : 0;
}

/// Whether an optimization may add subgroup operations.
static bool allowsSubgroups(const PipelineOptions &options) {
  if (unsigned model = getShaderModel(options))
    return model >= 600;
  return options.hasProfile ? options.capabilities.hasSubgroupArithmetic
                            : options.spirvMinorVersion >= 3;
}

void shader::buildSpecializePipeline(OpPassManager &pm,
                                     const PipelineOptions &options) {
  // Diagnosing generic code reports a fault once, not once per instance.
  buildDiagnosePipeline(pm);
  slangir::LinkPassOptions link{options.target};
  link.capabilities.push_back("spirv_1_" +
                              std::to_string(options.spirvMinorVersion));
  llvm::append_range(link.capabilities, options.capabilityNames);
  pm.addPass(slangir::createLinkPass(link));
  pm.addPass(slangir::createSpecializePass());
  pm.addPass(slangir::createCheckStaticGenericsPass());
  pm.addPass(slangir::createCheckInterfaceValuesPass());
  pm.addPass(slangir::createNarrowDispatchPass());
  pm.addPass(slangir::createLowerExistentialsPass());
  // Only now is it known which code is reached, and what each call calls.
  pm.addPass(slangir::createCheckRecursionPass());
  pm.addPass(slangir::createCheckCapabilitiesPass(
      {options.target, getShaderModel(options)}));
  if (options.target != Target::HLSL)
    pm.addPass(slangir::createCheckReturnsPass({.required = true}));
}

static void addOptimization(OpPassManager &pm, const PipelineOptions &options,
                            bool forAutodiff) {
  // People read text and step through debug builds, function by function.
  pm.addPass(slangir::createOptimizePass(
      {.requiredOnly = !options.optimize,
       .keepFunctions = options.debugInfo || options.target != Target::SPIRV,
       .forAutodiff = forAutodiff}));
}

void shader::buildAutodiffPipeline(OpPassManager &pm,
                                   const PipelineOptions &options) {
  buildSpecializePipeline(pm, options);
  pm.addPass(slangir::createInitializeGlobalsPass());
  // An input is filled before any initializer reads it.
  pm.addPass(slangir::createConnectStageGlobalsPass());
  // Promotion erases the variables and fields that are `precise` or `no_diff`.
  pm.addPass(slangir::createMarkPrecisePass({.all = options.precise}));
  pm.addPass(slangir::createDetachPass());
  pm.addPass(slangir::createPromotePass());
  // Inlining erases the calls that are to blame.
  pm.addPass(slangir::createCheckLossesPass());
  addOptimization(pm, options, /*forAutodiff=*/true);
  pm.addPass(slangir::createDifferentiatePass(
      {options.tapeBudget, options.reportCheckpoints}));
}

/// Starts from optimized code in value form.
static void addLegalization(OpPassManager &pm, const PipelineOptions &options) {
  LayoutOptions layout = options.layout;
  layout.target = options.target;
  layout.shaderModel = getShaderModel(options);
  pm.addPass(slangir::createAttachLayoutPass(layout));
  pm.addPass(slangir::createCheckLateSizesPass());
  if (options.reflection)
    pm.addPass(
        slangir::createReflectPass({options.reflectUse}, *options.reflection));
  pm.addPass(slangir::createLowerStageIOPass());
  pm.addPass(slangir::createBindParametersPass());
  // From here on, each use of a resource names its global.
  pm.addPass(slangir::createResolveResourcesPass());
  pm.addPass(slangir::createLowerTexturesPass());
  pm.addPass(slangir::createLowerPointersPass());
  pm.addPass(slangir::createLowerByteAddressPass());
  pm.addPass(slangir::createLowerBitcastsPass());
  // Binding leaves an empty struct where each resource was.
  pm.addPass(slangir::createRemoveEmptyTypesPass());
  pm.addPass(slangir::createLayOutBuffersPass());
}

/// Starts from materialized code in the legal form.
static void addConversion(OpPassManager &pm, const PipelineOptions &options) {
  // Expansions still tell a matrix from an array, so they precede new shapes.
  pm.addPass(slangir::createExpandOperationsPass({options.target}));
  pm.addPass(slangir::createLowerShapesPass({options.target}));
  // Library routines and the sums of reverse mode have come since it last ran.
  if (options.precise)
    pm.addPass(slangir::createMarkPrecisePass({.all = true}));
  bool demote = options.capabilities.hasDemotion;
  if (options.target == Target::SPIRV)
    pm.addPass(slangir::createConvertToSPIRVPass(
        {options.spirvMinorVersion, options.keepEntryPointName, demote}));
  else
    pm.addPass(slangir::createConvertToEmitCPass({options.target, demote}));
}

void shader::buildTargetPipeline(OpPassManager &pm,
                                 const PipelineOptions &options) {
  buildAutodiffPipeline(pm, options);
  addOptimization(pm, options, /*forAutodiff=*/false);
  pm.addPass(slangir::createCheckAssertionsPass());
  // Derivatives and constants come from the operations, not from their
  // routines.
  pm.addPass(slangir::createReplaceDoubleIntrinsicsPass({options.target}));
  pm.addPass(slangir::createLowerSmallFloatsPass({options.target}));
  addLegalization(pm, options);
  pm.addPass(slangir::createSimplifyPass({.dropUnused = true}));
  // A resource that was chosen at run time has its own index again by now.
  pm.addPass(slangir::createPlaceNonUniformPass());
  if (options.optimize && !options.precise && allowsSubgroups(options))
    pm.addPass(slangir::createReduceAtomicsPass());
  pm.addPass(slangir::createMaterializePass());
  addConversion(pm, options);
}
