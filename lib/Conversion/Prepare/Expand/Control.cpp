// The expansions that build or change control flow.

#include "Expansions.h"

#include "ShaderDialect/Dialect/Constants.h"
#include "ShaderDialect/Dialect/ResourceOps.h"

using namespace mlir;
using namespace mlir::slangir;

Value expansions::expandSelect(ImplicitLocOpBuilder &b, SelectOp op) {
  auto branch = IfOp::create(b, op.getType(), op.getCondition());
  b.setInsertionPointToEnd(branch.getThenBlock());
  YieldOp::create(b, op.getTrueValue());
  b.setInsertionPointToEnd(branch.getElseBlock());
  YieldOp::create(b, op.getFalseValue());
  return branch.getResult(0);
}

static Value buildUpdate(ImplicitLocOpBuilder &b, AtomicOp op, Value old) {
  Value input = op.getInputs().front();
  if (op.getKind() == AtomicKind::Add)
    return AddOp::create(b, old, input);
  if (op.getKind() == AtomicKind::Sub)
    return SubOp::create(b, old, input);
  return IntrinsicOp::create(b, op.getType(),
                             op.getKind() == AtomicKind::Min ? Intrinsic::min
                                                             : Intrinsic::max,
                             {old, input})
      .getResult(0);
}

Value expansions::expandFloatAtomic(ImplicitLocOpBuilder &b, AtomicOp op) {
  Type bits = b.getIntegerType(32, /*isSigned=*/false);
  // Exchanging words, where the buffer allows it, needs no Shader Model 6.6.
  Value place = op.getRef();
  if (auto word = place.getDefiningOp<BufferRefOp>();
      word && word.getBuffer().getType().getKind() == BufferKind::ByteAddress)
    place = BufferRefOp::create(b, RefType::get(bits), word.getBuffer(),
                                word.getIndex());
  Value first = LoadOp::create(b, place);
  if (op.getKind() == AtomicKind::Load)
    return buildBitcast(b, first, op.getType());

  auto loop = LoopOp::create(b, op.getType(), first);
  b.setInsertionPointToEnd(loop.getBody());
  Value expected = loop.getBody()->getArgument(0);
  Value old = buildBitcast(b, expected, op.getType());
  Value desired = buildBitcast(b, buildUpdate(b, op, old), first.getType());
  Value found =
      AtomicOp::create(b, first.getType(), AtomicKind::CompareExchange, place,
                       {expected, desired});
  // As numbers, a NaN would never equal itself.
  Value foundBits = buildBitcast(b, found, bits);
  auto test = IfOp::create(b, TypeRange(),
                           CompareOp::create(b, Predicate::Equal, foundBits,
                                             buildBitcast(b, expected, bits)));
  ContinueOp::create(b, found);
  b.setInsertionPointToEnd(test.getThenBlock());
  BreakOp::create(b, old);
  b.setInsertionPointToEnd(test.getElseBlock());
  YieldOp::create(b);
  return loop.getResult(0);
}

void expansions::renumberCases(SwitchOp op) {
  ImplicitLocOpBuilder b(op.getLoc(), op);
  Type type = b.getIntegerType(32, /*isSigned=*/true);
  Value selector = op.getSelector();
  Value number = createInteger(b, op.getLoc(), type, -1);
  SmallVector<Attribute> numbers;
  for (auto labels : op.getLabels().getAsRange<DenseI64ArrayAttr>()) {
    int64_t index = numbers.size();
    for (int64_t label : labels.asArrayRef()) {
      Value matches = CompareOp::create(
          b, Predicate::Equal, selector,
          createInteger(b, op.getLoc(), selector.getType(), label));
      number = SelectOp::create(
          b, matches, createInteger(b, op.getLoc(), type, index), number);
    }
    numbers.push_back(b.getDenseI64ArrayAttr(index));
  }
  op.getSelectorMutable().assign(number);
  op.setLabelsAttr(b.getArrayAttr(numbers));
}

static bool holdsLongArray(Type type) {
  static constexpr int64_t longestList = 16;
  return holdsType(type, [](Type part) {
    return isa<ArrayType>(part) && getElementCount(part) > longestList;
  });
}

/// Stores `element` throughout the array at `place`.
static void buildFillLoop(ImplicitLocOpBuilder &b, Value place, int64_t count,
                          Value element) {
  Type type = b.getIntegerType(32, /*isSigned=*/true);
  auto integer = [&](int64_t value) {
    return createInteger(b, b.getLoc(), type, value);
  };
  auto loop = LoopOp::create(b, TypeRange(), integer(0));
  BlockArgument index = loop.getBody()->getArgument(0);
  index.setLoc(NameLoc::get(b.getStringAttr("i"), b.getLoc()));
  b.setInsertionPointToEnd(loop.getBody());
  auto test = IfOp::create(
      b, TypeRange(),
      CompareOp::create(b, Predicate::Less, index, integer(count)));
  StoreOp::create(b, element, AccessOp::create(b, place, PathStep(index)));
  ContinueOp::create(b, AddOp::create(b, index, integer(1)).getResult());
  b.setInsertionPointToEnd(test.getThenBlock());
  YieldOp::create(b);
  b.setInsertionPointToEnd(test.getElseBlock());
  BreakOp::create(b, ValueRange());
}

bool expansions::expandFill(ImplicitLocOpBuilder &b, StoreOp op) {
  Value value = op.getValue();
  Type type = value.getType();
  auto splat = value.getDefiningOp<SplatOp>();
  if (!isa<ArrayType, StructType>(type) || !getElementCount(type) ||
      (!splat && !isZeroConstant(getConstant(value))) || !holdsLongArray(type))
    return false;
  auto getElement = [&](int64_t index) {
    return splat ? splat.getInput()
                 : createZero(b, b.getLoc(), getElementTypeAt(type, index));
  };
  if (isa<ArrayType>(type)) {
    buildFillLoop(b, op.getRef(), *getElementCount(type), getElement(0));
    return true;
  }
  for (int64_t index : llvm::seq(*getElementCount(type))) {
    Value zero = getElement(index);
    StoreOp::create(b, zero, AccessOp::create(b, op.getRef(), PathStep(index)));
  }
  return true;
}
