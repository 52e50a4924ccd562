// Finds a target's back end, and defines what the back ends share.

#include "Backends.h"

#include "ShaderDialect/Conversion/SlangIRToEmitC/Converter.h"
#include "ShaderDialect/Dialect/EmitSL/Dialect.h"
#include "ShaderDialect/Dialect/Format.h"
#include "ShaderDialect/Dialect/Target.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"
#include "ShaderDialect/Transforms/Optimize/Passes.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_CONVERTTOEMITCPASS
#define GEN_PASS_DEF_EXPANDOPERATIONSPASS
#include "ShaderDialect/Conversion/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;
using namespace shader;

const Backend &shader::getBackend(Target target) {
  static const std::unique_ptr<Backend> backends[] = {
#define TARGET(Name, ...) create##Name##Backend(),
#include "ShaderDialect/Support/Targets.def"
  };
  return *backends[llvm::to_underlying(target)];
}

unsigned PipelineOptions::getCUDAVersion() const {
  constexpr unsigned oldest = 705;
  StringRef chip = processor;
  if (unsigned number = 0;
      chip.consume_front("sm_") && !chip.consumeInteger(10, number))
    return number / 10 * 100 + number % 10;
  return std::max(oldest, capabilities.cudaVersion);
}

namespace {
struct ExpandOperations
    : slangir::impl::ExpandOperationsPassBase<ExpandOperations> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(selectTarget(getOperation(), targetName)))
      return signalPassFailure();
    getBackend(getTargetInfo(getOperation()).id)
        .expandOperations(getOperation());
  }
};

struct ConvertToEmitC : slangir::impl::ConvertToEmitCPassBase<ConvertToEmitC> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    emitsl::registerDialects(registry);
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    const TargetInfo *target = lookupTarget(targetName);
    auto language = target ? getBackend(target->id).getLanguage() : nullptr;
    if (!language) {
      emitError(module.getLoc())
          << "'" << targetName.getValue() << "' is not a text target";
      return signalPassFailure();
    }
    Block output;
    if (failed(verifyLegalForm(module, target->id)) ||
        failed(to_emitc::Converter(module, output, language, demote).run()))
      return signalPassFailure();
    module.getBody()->clear();
    module.getBody()->getOperations().splice(module.getBody()->end(),
                                             output.getOperations());
    OpBuilder builder(module);
    module->setDiscardableAttrs(
        builder.getNamedAttr(emitsl::EmitSLDialect::languageAttrName,
                             builder.getStringAttr(target->name)));
    setFormatVersion(module);
  }
};
} // namespace

void shader::addInterfacePasses(OpPassManager &pm,
                                const PipelineOptions &options) {
  pm.addPass(createAttachLayoutPass(options.layout));
  pm.addPass(createCheckLateSizesPass());
  if (options.reflection)
    pm.addPass(createReflectPass({options.reflectUse}, *options.reflection));
  pm.addPass(createLowerStageIOPass());
  if (options.invertsY || options.invertsW)
    pm.addPass(createAdaptPositionsPass({options.invertsY, options.invertsW}));
  pm.addPass(createLowerRaysPass({options.capabilities.hasNVHitObjects}));
  pm.addPass(createBindParametersPass());
  pm.addPass(createResolveResourcesPass());
  // Direct3D orders those resources itself.
  if (getTargetInfo(options.target).bindings == BindingModel::DescriptorSets)
    pm.addPass(createInterlockPass());
}

/// Whether an optimization may add subgroup operations.
static bool allowsSubgroups(const PipelineOptions &options) {
  if (getTargetInfo(options.target).hasOptionalSubgroups)
    return options.capabilities.hasSubgroupArithmetic;
  if (unsigned model = options.getShaderModel())
    return model >= 600;
  return options.hasProfile ? options.capabilities.hasSubgroupArithmetic
                            : options.spirvMinorVersion >= 3;
}

void shader::addMemoryPasses(OpPassManager &pm,
                             const PipelineOptions &options) {
  // People read text, and work that threads share makes it long.
  bool sharesWork = !getTargetInfo(options.target).isSourceCode;
  if (sharesWork && options.optimize && !options.precise) {
    pm.addPass(createRaiseProductsPass());
    pm.addPass(createLowerProductsPass());
  }
  pm.addPass(createLowerTexturesPass());
  pm.addPass(createLowerPointersPass());
  pm.addPass(createLowerByteAddressPass());
  pm.addPass(createLowerBitcastsPass());
  // Binding leaves an empty struct where each resource was.
  pm.addPass(createRemoveEmptyTypesPass());
  pm.addPass(createLayOutBuffersPass());
  if (sharesWork && options.optimize)
    pm.addPass(createSettleFlagsPass());
  pm.addPass(createSimplifyPass({.dropUnused = true}));
  // A resource that was chosen at run time has its own index again by now.
  pm.addPass(createPlaceNonUniformPass());
  ReduceAtomicsPassOptions sums;
  if (sharesWork)
    sums = {.groupSize = 32, .sumsRuns = true};
  if (!options.optimize || options.precise || !allowsSubgroups(options))
    return;
  pm.addPass(createReduceAtomicsPass(sums));
  if (!sharesWork)
    return;
  pm.addPass(createSumInWorkgroupPass({.usesWords = true}));
  pm.addPass(createTabulateLoopsPass());
}

void shader::addPreparationPasses(OpPassManager &pm,
                                  const PipelineOptions &options) {
  pm.addPass(createMaterializePass());
  // Expansions still tell a matrix from an array, so they precede new shapes.
  pm.addPass(createExpandOperationsPass());
  pm.addPass(createLowerShapesPass());
  // Library routines and the sums of reverse mode have come since it last ran.
  if (options.precise)
    pm.addPass(createMarkPrecisePass({.all = true}));
}

void shader::addNativePasses(OpPassManager &pm, const PipelineOptions &options,
                             const ReduceAtomicsPassOptions &sums) {
  pm.addPass(createAttachLayoutPass(options.layout));
  if (!options.fixedSizes.empty())
    pm.addPass(createFixSizesPass({options.fixedSizes}));
  pm.addPass(createCheckLateSizesPass());
  if (options.reflection)
    pm.addPass(createReflectPass({options.reflectUse, options.takesLaunchBlock},
                                 *options.reflection));
  pm.addPass(createLowerStageIOPass());
  pm.addPass(createAddressParametersPass());
  pm.addPass(createLowerBitcastsPass());
  if (options.optimize)
    pm.addPass(createSettleFlagsPass());
  pm.addPass(createSimplifyPass());
  pm.addPass(createCheckKernelsPass());
  pm.addPass(createLowerPrintfPass());
  if (options.optimize && !options.precise) {
    // A device whose atomics are cheap has no use for runs either.
    bool isGPU = sums.sumsRuns;
    // Reads that the threads share would hide those that are out of bounds.
    bool sharesReads = isGPU && options.boundsChecks != BoundsChecks::Report;
    if (sharesReads)
      pm.addPass(createRaiseProductsPass({.hasTensorCores = true}));
    pm.addPass(createReduceAtomicsPass(sums));
    if (sharesReads)
      pm.addPass(createLowerProductsPass(
          {.memoryBytes = 48 << 10,
           .isGuarded = options.boundsChecks != BoundsChecks::None}));
    if (isGPU)
      pm.addPass(createSumInWorkgroupPass());
    if (sharesReads)
      pm.addPass(createTabulateLoopsPass());
  }
  pm.addPass(createMaterializePass());
  pm.addPass(createExpandOperationsPass());
  if (options.precise)
    pm.addPass(createMarkPrecisePass({.all = true}));
  pm.addPass(
      createConvertToLLVMPass({.boundsChecks = options.boundsChecks,
                               .takesLaunchBlock = options.takesLaunchBlock,
                               .precise = options.precise,
                               .processor = options.processor}));
}
