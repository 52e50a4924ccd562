// The passes and the patterns that HLSL needs.

#include "../Backends.h"
#include "HLSL.h"

#include "ShaderDialect/Dialect/ResourceOps.h"
#include "ShaderDialect/Target/Text.h"
#include "ShaderDialect/Transforms/Legalize/Atomics.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::expansions;
using namespace shader;

/// HLSL has no atomic arithmetic on floats. A byte-address buffer can be read
/// as words. Any other place that still holds floats needs Shader Model 6.6.
static Value expandFloatAtomic(ImplicitLocOpBuilder &b, AtomicOp op) {
  if (!op.getType().isF32())
    return {};
  return buildAtomicLoop(b, op, [&]() -> Value {
    auto word = op.getRef().getDefiningOp<BufferRefOp>();
    if (!word ||
        word.getBuffer().getType().getKind() != BufferKind::ByteAddress)
      return op.getRef();
    return BufferRefOp::create(
        b, RefType::get(b.getIntegerType(32, /*isSigned=*/false)),
        word.getBuffer(), word.getIndex());
  });
}

/// The bitwise reductions of a wave take only unsigned integers.
static Value expandSignedWaveBits(ImplicitLocOpBuilder &b, IntrinsicOp op) {
  Type scalar = getScalarType(op.getResult(0).getType());
  if (!scalar.isSignedInteger() ||
      !llvm::is_contained({Intrinsic::WaveActiveBitAnd,
                           Intrinsic::WaveActiveBitOr,
                           Intrinsic::WaveActiveBitXor},
                          op.getIntrinsic()))
    return {};
  return computeIn(
      b, op,
      b.getIntegerType(scalar.getIntOrFloatBitWidth(), /*isSigned=*/false));
}

namespace {
struct HLSLBackend : Backend {
  void addPasses(OpPassManager &pm,
                 const PipelineOptions &options) const override {
    addInterfacePasses(pm, options);
    addMemoryPasses(pm, options);
    // Float atomics have been summed across each wave by now.
    pm.addPass(createStoreAtomicFloatsAsWordsPass());
    addPreparationPasses(pm, options);
    pm.addPass(
        createConvertToEmitCPass({"hlsl", options.capabilities.hasDemotion}));
  }

  void expandOperations(ModuleOp module) const override {
    deriveWaveIndices(module);
    RewritePatternSet patterns = getCommonPatterns(module.getContext());
    // glslang takes `*` of two matrices for their product.
    addFor<MulOp>(patterns, splitMatrix);
    add(patterns, expandAggregateSelect);
    // This is `?:` before HLSL 2021, and `select` from then on.
    add(patterns, expandVectorSelect);
    add(patterns, expandFloatRemainder);
    add(patterns, expandBitcast);
    add(patterns, expandDoubleIntrinsic);
    add(patterns, expandSignedWaveBits);
    add(patterns, expandFloatAtomic);
    patterns.add(expandFill);
    apply(module, std::move(patterns));
  }

  to_emitc::LanguageFactory getLanguage() const override {
    return to_emitc::HLSL::create;
  }

  LogicalResult write(ModuleOp module, const PipelineOptions &options,
                      bool assembly, raw_ostream &os) const override {
    static constexpr TextSyntax syntax{.name = "hlsl",
                                       .castsByPrefix = true,
                                       .attributeOpen = "[",
                                       .attributeClose = "]"};
    LineDirectives usual =
        options.debugInfo ? LineDirectives::Named : LineDirectives::None;
    return writeText(module, syntax, options.lineDirectives.value_or(usual),
                     os);
  }
};
} // namespace

std::unique_ptr<Backend> shader::createHLSLBackend() {
  return std::make_unique<HLSLBackend>();
}
