// Every target reads an index as signed. So a narrow unsigned one is widened,
// and a constant that reads as negative, which validators refuse even in code
// that never runs, is replaced.

#include "Expansions.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/ResourceOps.h"

using namespace mlir;
using namespace mlir::slangir;

/// Past the end of a buffer a write is dropped, so such an index stays there.
static constexpr int64_t pastAnyBuffer = INT32_MAX - 1;

/// Changes the first of `indices` that needs it.
static LogicalResult legalizeIndex(MutableOperandRange indices,
                                   int64_t outOfRange,
                                   PatternRewriter &rewriter) {
  for (OpOperand &index : indices) {
    Type type = index.get().getType();
    std::optional<int64_t> known = getConstantInteger(index.get());
    bool isRefused = known && !llvm::isUInt<31>(*known);
    if (!isRefused && !type.isUnsignedInteger(8) && !type.isUnsignedInteger(16))
      continue;
    Location loc = index.getOwner()->getLoc();
    Type word = rewriter.getIntegerType(32, /*isSigned=*/false);
    Value legal = isRefused
                      ? createInteger(rewriter, loc, word, outOfRange)
                      : rewriter.createOrFold<CastOp>(loc, word, index.get());
    rewriter.modifyOpInPlace(index.getOwner(), [&] { index.set(legal); });
    return success();
  }
  return failure();
}

template <typename Op>
static LogicalResult legalizePath(Op op, PatternRewriter &rewriter) {
  return legalizeIndex(op.getIndicesMutable(), /*outOfRange=*/0, rewriter);
}

static LogicalResult legalizeElement(BufferRefOp op,
                                     PatternRewriter &rewriter) {
  if (op.getBuffer().getType().getKind() != BufferKind::Structured)
    return failure();
  return legalizeIndex(op.getIndexMutable(), pastAnyBuffer, rewriter);
}

void expansions::addIndexPatterns(RewritePatternSet &patterns) {
  patterns.add(legalizePath<AccessOp>)
      .add(legalizePath<ExtractOp>)
      .add(legalizePath<InsertOp>)
      .add(legalizeElement);
}
