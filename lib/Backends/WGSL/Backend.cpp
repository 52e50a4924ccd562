// The passes and the patterns that WGSL needs.

#include "../Backends.h"
#include "WGSL.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Target/Text.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::expansions;
using namespace shader;

static Type getWordsLike(OpBuilder &b, Type type) {
  return withScalarType(type, b.getIntegerType(32, /*isSigned=*/false));
}

static Value expandUnsignedNegation(ImplicitLocOpBuilder &b, NegOp op) {
  if (!getScalarType(op.getType()).isUnsignedInteger())
    return {};
  return SubOp::create(b, createZero(b, b.getLoc(), op.getType()),
                       op.getInput());
}

/// WGSL may assume that no number is infinite or a NaN, so this reads the bits.
static Value expandClassification(ImplicitLocOpBuilder &b, IntrinsicOp op) {
  bool isNaN = op.getIntrinsic() == Intrinsic::isnan;
  if (!isNaN && op.getIntrinsic() != Intrinsic::isinf)
    return {};
  Value x = op.getOperand(0);
  if (getScalarType(x.getType()).isF16())
    return computeIn(b, op, b.getF32Type());
  if (!getScalarType(x.getType()).isF32())
    return {};
  Type words = getWordsLike(b, x.getType());
  Value bits = BitcastOp::create(b, words, x);
  Value magnitude = AndOp::create(
      b, bits, createSplatConstant(b, b.getLoc(), words, 0x7fffffff));
  return CompareOp::create(
      b, isNaN ? Predicate::Greater : Predicate::Equal, magnitude,
      createSplatConstant(b, b.getLoc(), words, 0x7f800000));
}

static Value expandUnsignedSign(ImplicitLocOpBuilder &b, IntrinsicOp op) {
  Type type = op.getResult(0).getType();
  if (op.getIntrinsic() != Intrinsic::sign ||
      !getScalarType(type).isUnsignedInteger())
    return {};
  Value one = createSplatConstant(b, b.getLoc(), type, 1);
  return IntrinsicOp::create(b, type, Intrinsic::min, {op.getOperand(0), one})
      .getResult(0);
}

/// The geometric functions take only vectors, so a number gets a zero beside
/// it.
static Value expandScalarGeometry(ImplicitLocOpBuilder &b, IntrinsicOp op) {
  Type type = op.getResult(0).getType(), scalar = getScalarType(type);
  bool isScaled = op.getInfo().signature == IntrinsicSignature::Scaled;
  if ((!isScaled && op.getInfo().signature != IntrinsicSignature::Geometric) ||
      getElementCount(type).value_or(1) != 1)
    return {};
  Type pair = VecType::get(scalar, 2);
  PathStep first(int64_t{0});
  Value zero = createZero(b, b.getLoc(), scalar);
  SmallVector<Value, 3> operands = op.getInputs();
  for (Value &operand : MutableArrayRef(operands).drop_back(isScaled)) {
    Value x = type == scalar ? operand : ExtractOp::create(b, operand, first);
    operand = ConstructOp::create(b, pair, ValueRange{x, zero});
  }
  Value result = ExtractOp::create(
      b, IntrinsicOp::create(b, pair, op.getIntrinsic(), operands).getResult(0),
      first);
  return type == scalar ? result : SplatOp::create(b, type, result);
}

static Value getTransposed(Value matrix) {
  auto op = matrix.getDefiningOp<IntrinsicOp>();
  return op && op.getIntrinsic() == Intrinsic::transpose ? op.getOperand(0)
                                                         : Value();
}

/// Most matrices are transposed as they are loaded, which a product with a
/// vector or a store can do without.
static Value absorbTranspose(ImplicitLocOpBuilder &b, IntrinsicOp op) {
  if (op.getIntrinsic() == Intrinsic::transpose)
    return getTransposed(op.getOperand(0));
  bool isLeft = op.getIntrinsic() == Intrinsic::mul_matrix_vector;
  if (!isLeft && op.getIntrinsic() != Intrinsic::mul_vector_matrix)
    return {};
  Value matrix = getTransposed(op.getOperand(isLeft ? 0 : 1));
  if (!matrix)
    return {};
  Type type = op.getResult(0).getType();
  return (isLeft ? IntrinsicOp::create(b, type, Intrinsic::mul_vector_matrix,
                                       {op.getOperand(1), matrix})
                 : IntrinsicOp::create(b, type, Intrinsic::mul_matrix_vector,
                                       {matrix, op.getOperand(0)}))
      .getResult(0);
}

/// Lanes exchange only numbers.
static Value expandBooleanWave(ImplicitLocOpBuilder &b, IntrinsicOp op) {
  if (!op.getInfo().usesWave || op.getInputs().empty() ||
      op.getOperand(0).getType() != op.getResult(0).getType() ||
      !getScalarType(op.getResult(0).getType()).isInteger(1) ||
      llvm::is_contained(
          {Intrinsic::WaveActiveAllTrue, Intrinsic::WaveActiveAnyTrue},
          op.getIntrinsic()))
    return {};
  Type word = b.getIntegerType(32, /*isSigned=*/false);
  if (op.getIntrinsic() != Intrinsic::WaveActiveAllEqual)
    return computeIn(b, op, word);
  return IntrinsicOp::create(
             b, b.getI1Type(), Intrinsic::WaveActiveAllEqual,
             CastOp::create(b, word, op.getOperand(0)).getResult())
      .getResult(0);
}

/// `T()` already stands for an aggregate of zeros.
static LogicalResult expandSplatFill(StoreOp op, PatternRewriter &rewriter) {
  return op.getValue().getDefiningOp<SplatOp>() ? expandFill(op, rewriter)
                                                : failure();
}

/// The bits of a `half` have no type, but they can go to a word and back.
static Value expandHalfToWord(ImplicitLocOpBuilder &b, CastOp op) {
  auto bits = op.getInput().getDefiningOp<BitcastOp>();
  if (!bits || !bits.getInput().getType().isF16() ||
      !bits.getType().isInteger())
    return {};
  Type real = b.getF32Type();
  Value wide = CastOp::create(b, real, bits.getInput());
  Value pair =
      ConstructOp::create(b, VecType::get(real, 2),
                          ValueRange{wide, createZero(b, b.getLoc(), real)});
  Value word = IntrinsicOp::create(b, getWordsLike(b, real),
                                   Intrinsic::packHalf2x16, pair)
                   .getResult(0);
  if (bits.getType().isSignedInteger()) {
    Type type = b.getIntegerType(32, /*isSigned=*/true);
    Value width = createInteger(b, b.getLoc(), type, 16);
    word = ShrOp::create(
        b, ShlOp::create(b, CastOp::create(b, type, word), width), width);
  }
  return b.createOrFold<CastOp>(op.getType(), word);
}

static Value expandWordToHalf(ImplicitLocOpBuilder &b, BitcastOp op) {
  auto bits = op.getInput().getDefiningOp<CastOp>();
  if (!bits || !op.getType().isF16() ||
      !bits.getInput().getType().isInteger(32))
    return {};
  Type real = b.getF32Type();
  Value word = b.createOrFold<CastOp>(getWordsLike(b, real), bits.getInput());
  Value pair = IntrinsicOp::create(b, VecType::get(real, 2),
                                   Intrinsic::unpackHalf2x16, word)
                   .getResult(0);
  return CastOp::create(b, op.getType(),
                        ExtractOp::create(b, pair, PathStep(int64_t{0})));
}

namespace {
struct WGSLBackend : Backend {
  void addPasses(OpPassManager &pm,
                 const PipelineOptions &options) const override {
    addInterfacePasses(pm, options);
    addMemoryPasses(pm, options);
    // The sums of atomics have added their atomics and their queries by now.
    pm.addPass(createAssignStorageTypesPass());
    pm.addPass(createGatherStageIOPass());
    pm.addPass(createSimplifyPass({.dropUnused = true}));
    addPreparationPasses(pm, options);
    pm.addPass(createConvertToEmitCPass({"wgsl"}));
  }

  void expandOperations(ModuleOp module) const override {
    RewritePatternSet patterns = getCommonPatterns(module.getContext());
    addFor<NegOp, MulOp, DivOp, SelectOp>(patterns, splitMatrix);
    add(patterns, expandAggregateSelect);
    add(patterns, expandUnsignedNegation);
    add(patterns, expandClassification);
    add(patterns, expandUnsignedSign);
    add(patterns, expandScalarGeometry);
    add(patterns, absorbTranspose);
    add(patterns, expandBooleanWave);
    add(patterns, expandBitcast);
    add(patterns, expandHalfToWord);
    add(patterns, expandWordToHalf);
    patterns.add(expandSplatFill);
    apply(module, std::move(patterns));
    to_emitc::WGSL::hideConstants(module);
  }

  to_emitc::LanguageFactory getLanguage() const override {
    return to_emitc::WGSL::create;
  }

  LogicalResult write(ModuleOp module, const PipelineOptions &options,
                      bool assembly, raw_ostream &os) const override {
    static constexpr TextSyntax syntax{.name = "wgsl",
                                       .putsTypesLast = true,
                                       .spellsPointers = true,
                                       .hasCaseBlocks = true,
                                       .hasPlainLoop = true,
                                       .hasTemplateLists = true};
    return writeText(module, syntax, LineDirectives::None, os);
  }
};
} // namespace

std::unique_ptr<Backend> shader::createWGSLBackend() {
  return std::make_unique<WGSLBackend>();
}
