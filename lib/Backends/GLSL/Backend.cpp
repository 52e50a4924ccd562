// The passes and the patterns that GLSL needs.

#include "../Backends.h"

#include "ShaderDialect/Target/Text.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::expansions;
using namespace shader;

/// GLSL's `&&` and `||` take only scalars.
static Value expandVectorLogic(ImplicitLocOpBuilder &b, Operation *op) {
  Type type = op->getResult(0).getType();
  if (!isAggregate(type) || !getScalarType(type).isInteger(1))
    return {};
  return computeIn(b, op, b.getIntegerType(32, /*isSigned=*/false));
}

namespace {
struct GLSLBackend : Backend {
  void addPasses(OpPassManager &pm,
                 const PipelineOptions &options) const override {
    addInterfacePasses(pm, options);
    addMemoryPasses(pm, options);
    addPreparationPasses(pm, options);
    pm.addPass(createConvertToEmitCPass(
        {Target::GLSL, options.capabilities.hasDemotion}));
  }

  void expandOperations(ModuleOp module) const override {
    RewritePatternSet patterns = getCommonPatterns(module.getContext());
    addFor<AndOp, OrOp>(patterns, expandVectorLogic);
    add(patterns, expandFloatRemainder);
    add(patterns, expandBitcast);
    patterns.add(narrowSwitch).add(expandFill);
    apply(module, std::move(patterns));
  }

  LogicalResult write(ModuleOp module, const PipelineOptions &options,
                      bool assembly, raw_ostream &os) const override {
    LineDirectives usual =
        options.debugInfo ? LineDirectives::Numbered : LineDirectives::None;
    return writeText(module, Target::GLSL,
                     options.lineDirectives.value_or(usual), os);
  }
};
} // namespace

std::unique_ptr<Backend> shader::createGLSLBackend() {
  return std::make_unique<GLSLBackend>();
}
