// Splits a bitcast of aggregates, Booleans or unequal sizes into operations on
// scalars. Both sides are in scalar layout, with matrices by rows.

#include "../Editing.h"
#include "Bytes.h"
#include "ShaderDialect/Dialect/Ops.h"
#include "ShaderDialect/Support/Limits.h"
#include "ShaderDialect/Transforms/Legalize/Passes.h"

namespace mlir::slangir {
#define GEN_PASS_DEF_LOWERBITCASTSPASS
#include "ShaderDialect/Transforms/Legalize/Passes.h.inc"
} // namespace mlir::slangir

using namespace mlir;
using namespace mlir::slangir;

/// Whether every target has the cast.
static bool isNative(Type from, Type to) {
  auto isPlain = [](Type type) {
    return (isa<VecType>(type) || !isAggregate(type)) &&
           !getScalarType(type).isSignlessInteger(1);
  };
  if (!isPlain(from) || !isPlain(to))
    return false;
  if (isa<VecType>(from))
    std::swap(from, to);
  uint64_t fromSize = getScalarSize(getScalarType(from));
  uint64_t toSize = getScalarSize(getScalarType(to));
  if (getElementCount(from) == getElementCount(to))
    return fromSize == toSize;
  return !isa<VecType>(from) && fromSize == 8 && toSize == 4 &&
         getElementCount(to) == 2;
}

/// Each byte takes about one operation.
static bool isTooLarge(Type type) {
  return MemoryLayout(LayoutRule::Scalar, /*rowMajorByDefault=*/true)
             .getExtent(type)
             .size > shader::limits::functionOperations;
}

namespace {

class Reinterpreter {
public:
  explicit Reinterpreter(BitcastOp op)
      : builder(op), loc(op.getLoc()), bytes(builder, loc) {}

  void takeApart(Value value, uint64_t offset) {
    Type type = value.getType();
    if (!isAggregate(type))
      return bytes.append(offset, value);
    for (int64_t index : llvm::seq(getElementCount(type).value_or(0)))
      takeApart(extractPath(builder, loc, value, PathStep(index)),
                offset + getOffset(type, index));
  }

  Value build(Type type, uint64_t offset) {
    if (!isAggregate(type))
      return bytes.read(offset, type);
    SmallVector<Value> parts;
    for (int64_t index : llvm::seq(getElementCount(type).value_or(0)))
      parts.push_back(build(getElementTypeAt(type, index),
                            offset + getOffset(type, index)));
    return ConstructOp::create(builder, loc, type, parts);
  }

private:
  uint64_t getOffset(Type type, int64_t index) {
    if (auto record = dyn_cast<StructType>(type))
      return layout.getOffsets(record)[index];
    return index * layout.getExtent(getElementTypeAt(type, 0)).getStride();
  }

  OpBuilder builder;
  Location loc;
  Bytes bytes;
  MemoryLayout layout{LayoutRule::Scalar, /*rowMajorByDefault=*/true};
};

struct LowerBitcasts : slangir::impl::LowerBitcastsPassBase<LowerBitcasts> {
  void runOnOperation() override {
    getOperation().walk([&](BitcastOp op) {
      Type from = op.getInput().getType();
      if (holdsResources(from) || holdsResources(op.getType())) {
        emitError(op.getLoc(), "a resource has no bytes to reinterpret");
        return signalPassFailure();
      }
      if (isNative(from, op.getType()))
        return;
      if (isTooLarge(from) || isTooLarge(op.getType())) {
        emitError(op.getLoc(), "reinterpreting so many bytes would grow the "
                               "function past the limit of ")
            << shader::limits::functionOperations << " operations";
        return signalPassFailure();
      }
      Reinterpreter reinterpreter(op);
      reinterpreter.takeApart(op.getInput(), 0);
      op.replaceAllUsesWith(reinterpreter.build(op.getType(), 0));
      op.erase();
    });
  }
};

} // namespace
