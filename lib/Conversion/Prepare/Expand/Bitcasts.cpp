// Expands a bitcast that changes the width of its scalars: cuts the input into
// unsigned pieces, and joins those into the result.

#include "Expansions.h"

#include "ShaderDialect/Dialect/Constants.h"

using namespace mlir;
using namespace mlir::slangir;
using namespace mlir::slangir::expansions;

static unsigned getScalarWidth(Type type) {
  return isa<PointerType>(type) ? 64
                                : getScalarType(type).getIntOrFloatBitWidth();
}

static Type getUnsigned(Builder &b, unsigned width) {
  return b.getIntegerType(width, /*isSigned=*/false);
}

static Value buildBitcast(ImplicitLocOpBuilder &b, Value value, Type type) {
  return value.getType() == type ? value : BitcastOp::create(b, type, value);
}

static Value convert(ImplicitLocOpBuilder &b, Value value, Type type) {
  return value.getType() == type ? value : CastOp::create(b, type, value);
}

/// Appends the pieces of `value`, the least significant first.
static void cut(ImplicitLocOpBuilder &b, Value value, unsigned width,
                SmallVectorImpl<Value> &pieces) {
  if (value.getType().isF64())
    value = buildBitcast(b, value, VecType::get(getUnsigned(b, 32), 2));
  if (std::optional<int64_t> count = getElementCount(value.getType())) {
    for (int64_t index : llvm::seq(*count))
      cut(b, getElement(b, value, index), width, pieces);
    return;
  }
  Type whole = getUnsigned(b, getScalarWidth(value.getType()));
  value = buildBitcast(b, value, whole);
  for (unsigned shift = 0; shift < getScalarWidth(whole); shift += width) {
    Value rest = shift
                     ? ShrOp::create(b, value,
                                     createInteger(b, b.getLoc(), whole, shift))
                     : value;
    pieces.push_back(convert(b, rest, getUnsigned(b, width)));
  }
}

/// Takes a value of `type` from the front of `pieces`.
static Value join(ImplicitLocOpBuilder &b, Type type, ArrayRef<Value> &pieces) {
  if (type.isF64())
    return buildBitcast(b, join(b, VecType::get(getUnsigned(b, 32), 2), pieces),
                        type);
  if (isAggregate(type))
    return buildAggregate(
        b, type, [&](int64_t) { return join(b, getScalarType(type), pieces); });
  Type whole = getUnsigned(b, getScalarWidth(type));
  unsigned width = getScalarWidth(pieces.front().getType());
  Value value = convert(b, pieces.consume_front(), whole);
  for (unsigned shift = width; shift < getScalarWidth(whole); shift += width) {
    Value piece = convert(b, pieces.consume_front(), whole);
    value = OrOp::create(
        b, value,
        ShlOp::create(b, piece, createInteger(b, b.getLoc(), whole, shift)));
  }
  return buildBitcast(b, value, type);
}

/// The bits in a scalar, a vector or a pointer; zero for any other type.
static uint64_t getSize(Type type) {
  if (isa<MatrixType>(type) ||
      (!isa<PointerType>(type) && !getScalarType(type).isIntOrFloat()))
    return 0;
  return getScalarWidth(type) * getElementCount(type).value_or(1);
}

Value expansions::expandBitcast(ImplicitLocOpBuilder &b, BitcastOp op) {
  Type from = op.getInput().getType(), to = op.getType();
  if (getSize(from) == 0 || getSize(from) != getSize(to))
    return {};
  unsigned width = std::min(getScalarWidth(from), getScalarWidth(to));
  if (getScalarType(from).isF64() || getScalarType(to).isF64()) {
    Type words = VecType::get(getUnsigned(b, 32), 2);
    if ((from.isF64() && to == words) || (from == words && to.isF64()))
      return {};
    width = std::min(width, 32u);
  } else if (getScalarWidth(from) == getScalarWidth(to)) {
    return {};
  }
  SmallVector<Value> pieces;
  cut(b, op.getInput(), width, pieces);
  ArrayRef<Value> rest = pieces;
  return join(b, to, rest);
}
