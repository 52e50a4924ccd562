// Every target reads an index as signed. So a narrow unsigned one is widened,
// and a constant that reads as negative, which validators refuse even in code
// that never runs, is replaced.

#include "Expansions.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/ResourceOps.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::slangir;

/// Past the end of a buffer a write is dropped, so such an index stays there.
static constexpr int64_t pastAnyBuffer = INT32_MAX - 1;

static void legalizeIndex(OpOperand &index, int64_t outOfRange) {
  ImplicitLocOpBuilder b(index.getOwner()->getLoc(), index.getOwner());
  Type type = index.get().getType();
  std::optional<int64_t> known = getConstantInteger(index.get());
  bool isRefused = known && !llvm::isUInt<31>(*known);
  bool isNarrow = type.isUnsignedInteger(8) || type.isUnsignedInteger(16);
  if (!isRefused && !isNarrow)
    return;
  Type word = b.getIntegerType(32, /*isSigned=*/false);
  index.set(isRefused ? createInteger(b, b.getLoc(), word, outOfRange)
                      : b.createOrFold<CastOp>(word, index.get()));
}

void expansions::legalizeIndices(Operation *op) {
  TypeSwitch<Operation *>(op)
      .Case<AccessOp, ExtractOp, InsertOp>([](auto part) {
        for (OpOperand &index : part.getIndicesMutable())
          legalizeIndex(index, /*outOfRange=*/0);
      })
      .Case([](BufferRefOp element) {
        if (element.getBuffer().getType().getKind() == BufferKind::Structured)
          for (OpOperand &index : element.getIndexMutable())
            legalizeIndex(index, pastAnyBuffer);
      });
}
