// Reads scalars out of the bytes of other scalars. All shifting is done in 32
// bits, so a double does not make a shader need 64-bit integers.

#include "Bytes.h"

#include "../Editing.h"
#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/Ops.h"

using namespace mlir;
using namespace mlir::slangir;

uint64_t slangir::getScalarSize(Type scalar) {
  return MemoryLayout(LayoutRule::Scalar, true).getExtent(scalar).size;
}

void Bytes::append(uint64_t offset, Value scalar) {
  pieces.push_back({offset, scalar});
}

/// The pieces that end after `offset`.
ArrayRef<Bytes::Piece> Bytes::getPiecesFrom(uint64_t offset) const {
  return {llvm::partition_point(
              pieces,
              [&](const Piece &piece) {
                return piece.offset + getScalarSize(piece.value.getType()) <=
                       offset;
              }),
          pieces.end()};
}

/// Between types of one size.
Value Bytes::reinterpret(Value value, Type type) {
  Type word = getUnsignedType(builder.getContext());
  if (value.getType() == type)
    return value;
  if (type.isSignlessInteger(1))
    return convert(builder, loc, reinterpret(value, word), type);
  if (value.getType().isSignlessInteger(1))
    return reinterpret(convert(builder, loc, value, word), type);
  return BitcastOp::create(builder, loc, type, value);
}

/// A `ui32` whose low `size` bytes are those at `offset`.
Value Bytes::readWord(uint64_t offset, uint64_t size) {
  MLIRContext *context = builder.getContext();
  Type word = getUnsignedType(context);
  Value result;
  auto merge = [&](Value bits, uint64_t start) {
    Value distance = createInteger(builder, loc, word,
                                   8 * llvm::AbsoluteDifference(start, offset));
    if (start < offset)
      bits = ShrOp::create(builder, loc, bits, distance);
    else if (start > offset)
      bits = ShlOp::create(builder, loc, bits, distance);
    result = result ? OrOp::create(builder, loc, result, bits) : bits;
  };
  for (auto [start, value] : getPiecesFrom(offset)) {
    if (start >= offset + size)
      break;
    uint64_t length = getScalarSize(value.getType());
    if (length <= wordSize) {
      Value bits = reinterpret(value, getUnsignedType(context, 8 * length));
      merge(convert(builder, loc, bits, word), start);
      continue;
    }
    Value halves = reinterpret(value, VecType::get(word, 2));
    for (int64_t half : {0, 1})
      if (uint64_t at = start + half * wordSize;
          at < offset + size && offset < at + wordSize)
        merge(extractPath(builder, loc, halves, PathStep(half)), at);
  }
  return result ? result : createZero(builder, loc, word);
}

Value Bytes::read(uint64_t offset, Type scalar) {
  uint64_t size = getScalarSize(scalar);
  ArrayRef<Piece> rest = getPiecesFrom(offset);
  if (!rest.empty() && rest.front().offset == offset &&
      getScalarSize(rest.front().value.getType()) == size)
    return reinterpret(rest.front().value, scalar);
  if (size <= wordSize)
    return reinterpret(convert(builder, loc, readWord(offset, size),
                               getUnsignedType(builder.getContext(), 8 * size)),
                       scalar);
  Value halves[] = {readWord(offset, wordSize),
                    readWord(offset + wordSize, wordSize)};
  return reinterpret(ConstructOp::create(builder, loc,
                                         VecType::get(halves[0].getType(), 2),
                                         ValueRange(halves)),
                     scalar);
}
