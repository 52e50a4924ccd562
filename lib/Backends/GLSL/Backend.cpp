// The passes and the patterns that GLSL needs.

#include "../Backends.h"
#include "GLSL.h"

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
    pm.addPass(
        createConvertToEmitCPass({"glsl", options.capabilities.hasDemotion}));
  }

  void expandOperations(ModuleOp module) const override {
    RewritePatternSet patterns = getCommonPatterns(module.getContext());
    addFor<AndOp, OrOp>(patterns, expandVectorLogic);
    add(patterns, expandFloatRemainder);
    add(patterns, expandBitcast);
    patterns.add(narrowSwitch).add(expandFill);
    apply(module, std::move(patterns));
  }

  to_emitc::LanguageFactory getLanguage() const override {
    return to_emitc::GLSL::create;
  }

  LogicalResult write(ModuleOp module, const PipelineOptions &options,
                      bool assembly, raw_ostream &os) const override {
    static constexpr TextSyntax syntax{
        .name = "glsl",
        .attributeOpen = "[[",
        .attributeClose = "]]",
        .enableFileNames =
            "#extension GL_GOOGLE_cpp_style_line_directive : require"};
    LineDirectives usual =
        options.debugInfo ? LineDirectives::Numbered : LineDirectives::None;
    return writeText(module, syntax, options.lineDirectives.value_or(usual),
                     os);
  }
};
} // namespace

std::unique_ptr<Backend> shader::createGLSLBackend() {
  return std::make_unique<GLSLBackend>();
}
