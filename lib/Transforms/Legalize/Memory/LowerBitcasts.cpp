// Splits a bitcast of aggregates, Booleans or unequal sizes into operations on
// scalars. Both sides are in scalar layout.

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

/// With addresses, a resource begins with 64 bits. A buffer's size follows.
static bool isHandleAndAddress(Type handle, Type address, bool isWhole) {
  auto buffer = dyn_cast<BufferType>(handle);
  return isResource(handle) &&
         (!isWhole || !buffer || isParameterGroup(buffer)) &&
         (address.isUnsignedInteger(64) ||
          address == VecType::get(getUnsignedType(handle.getContext()), 2));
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
  Reinterpreter(BitcastOp op, bool rowMajorByDefault)
      : op(op), builder(op), loc(op.getLoc()), bytes(builder, loc),
        layout(LayoutRule::Scalar, rowMajorByDefault) {}

  Value run() {
    Place start = {0, isRowMajor({})};
    takeApart(op.getInput(), start);
    return build(op.getType(), start);
  }

private:
  /// Where a part begins, and the order of the matrices that it holds directly
  /// or in arrays.
  struct Place {
    uint64_t offset;
    bool rowMajor;
  };

  bool isRowMajor(DecorationsAttr decorations) {
    return !op.getAsStored() || layout.isRowMajor(decorations);
  }

  Place getPart(Type type, Place whole, int64_t index) {
    if (auto record = dyn_cast<StructType>(type))
      return {whole.offset + layout.getOffsets(record)[index],
              isRowMajor(record.getFields()[index].getDecorations())};
    uint64_t stride = layout.getExtent(getElementTypeAt(type, 0)).getStride();
    return {whole.offset + index * stride, whole.rowMajor};
  }

  void takeApartColumns(Value value, MatrixType matrix, uint64_t offset) {
    uint64_t size = getScalarSize(matrix.getElementType());
    for (int64_t column : llvm::seq(matrix.getColumns()))
      for (int64_t row : llvm::seq(matrix.getRows()))
        bytes.append(offset + (column * matrix.getRows() + row) * size,
                     extractPath(builder, loc, value, Path{row, column}));
  }

  Value buildFromColumns(MatrixType matrix, uint64_t offset) {
    uint64_t size = getScalarSize(matrix.getElementType());
    SmallVector<Value> rows;
    for (int64_t row : llvm::seq(matrix.getRows())) {
      SmallVector<Value> scalars;
      for (int64_t column : llvm::seq(matrix.getColumns()))
        scalars.push_back(
            bytes.read(offset + (column * matrix.getRows() + row) * size,
                       matrix.getElementType()));
      rows.push_back(
          ConstructOp::create(builder, loc, matrix.getRowType(), scalars));
    }
    return ConstructOp::create(builder, loc, matrix, rows);
  }

  void takeApart(Value value, Place place) {
    Type type = value.getType();
    if (!isAggregate(type))
      return bytes.append(place.offset, value);
    if (auto matrix = dyn_cast<MatrixType>(type); matrix && !place.rowMajor)
      return takeApartColumns(value, matrix, place.offset);
    for (int64_t index : llvm::seq(getElementCount(type).value_or(0)))
      takeApart(extractPath(builder, loc, value, PathStep(index)),
                getPart(type, place, index));
  }

  Value build(Type type, Place place) {
    if (!isAggregate(type))
      return bytes.read(place.offset, type);
    if (auto matrix = dyn_cast<MatrixType>(type); matrix && !place.rowMajor)
      return buildFromColumns(matrix, place.offset);
    SmallVector<Value> parts;
    for (int64_t index : llvm::seq(getElementCount(type).value_or(0)))
      parts.push_back(
          build(getElementTypeAt(type, index), getPart(type, place, index)));
    return ConstructOp::create(builder, loc, type, parts);
  }

  BitcastOp op;
  OpBuilder builder;
  Location loc;
  Bytes bytes;
  MemoryLayout layout;
};

struct LowerBitcasts : slangir::impl::LowerBitcastsPassBase<LowerBitcasts> {
  void runOnOperation() override {
    auto options = shader::LayoutOptions::of(getOperation());
    getOperation().walk([&](BitcastOp op) {
      Type from = op.getInput().getType();
      if (options.usesAddresses() &&
          (isHandleAndAddress(from, op.getType(), /*isWhole=*/false) ||
           isHandleAndAddress(op.getType(), from, /*isWhole=*/true)))
        return;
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
      op.replaceAllUsesWith(Reinterpreter(op, options.rowMajor).run());
      op.erase();
    });
  }
};

} // namespace
